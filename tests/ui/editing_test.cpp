#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/canvas/inspector.h"
#include "ui/widgets/grid_view.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class EditingTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    const Legend& legend() { return ui_->contender(0).legend; }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("leaves/sick.png"), 15);
        drawLeaf(ui_->scratch("leaves/well.png"), 0);
        ui_->type("k", "4");
        ui_->type("position-weight", "0");
        QVERIFY(ui_->open(ui_->scratch("leaves/sick.png")));
    }

    void cleanup() { ui_.reset(); }

    void aScientistMeasuresAFolder()
    {
        ui_->clickPhoto(5, 5);
        ui_->choose("hide");
        ui_->clickPhoto(90, 70);
        ui_->clickPhoto(120, 70, Qt::ShiftModifier);
        ui_->choose("merge");
        ui_->clickPhoto(70, 35);
        ui_->choose("rename");
        ui_->answerTextDialog("<b>Lesion");
        ui_->choose("scale");
        ui_->answerTextDialog("10/mm");
        QCOMPARE(legend().share(legend().classes[0]), 0.05);

        auto& tabs = ui_->find<QTabBar>("pages");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        const QByteArray areas = readAll(ui_->scratch("leaves/results/areas.csv"));
        QVERIFY2(areas.contains("sick.png,1,<b>Lesion,300,5,6000,3,mm^2") &&
                     areas.contains("well.png,1,<b>Lesion,0,0,6000"),
                 areas.constData());

        auto& table = ui_->find<GridView>("areas");
        QCOMPARE(table.model()->index(0, 1).data().toString(), "5.0%");
        const QPoint well = table.visualRect(table.model()->index(1, 0)).center();
        ui_->find<QTabWidget>("batch-pictures").setCurrentIndex(1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, well);
        QVERIFY(waitUntil(
            [&] { return ui_->find<Inspector>().findChild<Canvas*>()->scene().classes.has_value(); }));
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, well);
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->window().windowTitle(), "well.png[*]");
        QCOMPARE(legend().classes[0].size, 0);
    }

    void aDesignerTakesAPaletteAndCutOuts()
    {
        ui_->clickPhoto(70, 35);
        ui_->choose("recolor");
        ui_->find<QColorDialog>().setCurrentColor(Qt::red);
        ui_->find<QColorDialog>().accept();
        ui_->choose("copy-hex");
        QCOMPARE(QGuiApplication::clipboard()->text(), "#ff0000");
        ui_->choose("export-palette");
        ui_->answerFileDialog(ui_->scratch("colors"));
        ui_->choose("export-cutouts");
        ui_->answerFileDialog(ui_->scratch(""));
        QVERIFY(ui_->settle());
        QVERIFY(readAll(ui_->scratch("colors.gpl")).contains("255   0   0\tClass 1"));
        QCOMPARE(QImage(ui_->scratch("1-cutout.png")).pixel(70, 35), 0xFF6E3214);
    }

    void areasAndPinsUndoAndRedo()
    {
        ui_->choose("rectangle");
        QTest::mousePress(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(50, 20));
        QTest::mouseRelease(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(100, 80));
        QVERIFY(ui_->settle());
        QCOMPARE(legend().countedSize(), 3000);
        ui_->choose("whole-photo");
        QVERIFY(ui_->settle());
        ui_->choose("polygon");
        ui_->clickPhoto(0, 0);
        ui_->clickPhoto(100, 0);
        ui_->clickPhoto(0, 100);
        QTest::keyClick(&ui_->canvas(0), Qt::Key_Return);
        QVERIFY(ui_->settle());
        QCOMPARE_LE(std::abs(legend().countedSize() - 5000), 100);
        for (int step = 0; step < 3; ++step) {
            ui_->choose("undo");
        }
        ui_->type("k", "2");
        ui_->choose("eyedropper");
        ui_->clickPhoto(70, 35);
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).settings.searchOrOrigin().pins, std::vector{lesion});
        QCOMPARE(legend().countedSize(), 20000);

        ui_->type("k", "3");
        ui_->choose("undo");
        ui_->choose("undo");
        QVERIFY(ui_->settle() && ui_->contender(0).settings == Settings{colorOnly(2)});
        ui_->choose("redo");
        QVERIFY(ui_->settle() && !ui_->contender(0).settings.searchOrOrigin().pins.empty());
    }

    void asksBeforeEditsAreLost()
    {
        ui_->clickPhoto(5, 5);
        ui_->choose("hide");
        QVERIFY(!ui_->window().close());
        ui_->answer(QMessageBox::Cancel);
        ui_->window().open(ui_->scratch("leaves/well.png"));
        ui_->answer(QMessageBox::Save);
        ui_->answerFileDialog(ui_->scratch("leaf.swarmseg"));
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->window().windowTitle(), "well.png[*]");
        QCOMPARE(legend().countedSize(), 20000);

        ui_->choose("open-recipe");
        ui_->answerFileDialog(ui_->scratch("leaf.swarmseg"));
        QVERIFY(ui_->settle());
        QCOMPARE(legend().countedSize(), 6000);
        QVERIFY(ui_->window().close());
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
