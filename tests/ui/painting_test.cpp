#include "core/formats/classes/recipe_file.h"
#include "core/formats/images/pictures.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/plots/chart_plotter.h"

#include <QAction>
#include <QApplication>
#include <QByteArray>
#include <QKeySequence>
#include <QLabel>
#include <QMenu>
#include <QPointer>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// The tools on the picture, and where their corrections reach.
class PaintingTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;
    static constexpr ClassId lesionId = 1;
    static constexpr ClassId litId = 3;

    const Legend& legend() { return ui_->runs().selected()->legend; }
    ClassId shownAt(int x, int y) { return ui_->canvas(0).scene().classes.value_or(ClassMap()).at(x, y); }

    void stroke(Qt::Key tool, QPointF from, QPointF to)
    {
        QTest::keyClick(&ui_->window(), tool);
        ui_->drag(from, to);
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("leaf.png"), 15);
        ui_->type("k", "4");
        ui_->type("position-weight", "0");
        QVERIFY(ui_->open(ui_->scratch("leaf.png")));
    }

    void cleanup() { ui_.reset(); }

    void theBrushReachesTheListTheExportsAndTheSavedProject()
    {
        stroke(Qt::Key_B, {70, 35}, {70, 70}); // Outward from the lesion.
        QCOMPARE(shownAt(70, 65), lesionId);
        const std::int64_t size = legend().find(lesionId)->size;
        QCOMPARE_GT(size, 400);
        QCOMPARE(legend().countedSize(), 20000);
        for (const char* action : {"export-labels", "export-classes", "save"}) {
            ui_->choose(action);
            ui_->answerFileDialog(ui_->scratch(action));
        }
        QVERIFY(ui_->settle());
        QCOMPARE(QImage(ui_->scratch("export-labels.png")).pixelIndex(70, 65), lesionId);
        QVERIFY(readAll(ui_->scratch("export-classes.csv"))
                    .contains("1,Class 1," + QByteArray::number(size) + ","));
        QCOMPARE(
            runCli({"segment", ui_->scratch("save.swarmseg"), "--labels", ui_->scratch("cli.png")}).status,
            0);
        QCOMPARE(readAll(ui_->scratch("cli.png")), readAll(ui_->scratch("export-labels.png")));

        ui_->choose("undo");
        QCOMPARE(legend().find(lesionId)->size, 300);
        ui_->choose("redo");
        QCOMPARE(legend().find(lesionId)->size, size);
    }

    void aStrokeShowsWhileItIsDrawnAndEscDropsIt()
    {
        QTest::keyClick(&ui_->window(), Qt::Key_B);
        QTest::mousePress(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(70, 35));
        QTest::mouseMove(&ui_->canvas(0), ui_->at(70, 70));
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->canvas(0).grab().toImage().pixelColor(ui_->at(70, 60)), toQColor(lesion));
        QTest::keyClick(&ui_->canvas(0), Qt::Key_Escape);
        QTest::mouseRelease(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(70, 70));
        QVERIFY(shownAt(70, 60) == litId && ui_->project().corrections.empty());
    }

    void undoAndTheWipeDoNotCrossAStroke()
    {
        stroke(Qt::Key_B, {70, 35}, {70, 70});
        QTest::mousePress(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(10, 10));
        QTest::keySequence(&ui_->canvas(0), QKeySequence::Undo);
        QTest::mouseRelease(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(10, 10));
        QCOMPARE(ui_->project().corrections.at(0).strokes().size(), 2);
        ui_->choose("wipe");
        ui_->drag({100, 50}, {140, 50});
        QCOMPARE(ui_->project().corrections.at(0).strokes().size(), 2);
    }

    void toolsShowWhatTheyNeedToSee()
    {
        ui_->choose("eyedropper");
        QVERIFY(!ui_->canvas(0).scene().classes);
        ui_->choose("one-class");
        for (const auto& [tool, isFaint] : {std::pair("brush", true), {"hand", false}}) {
            ui_->choose(tool);
            const Scene scene = ui_->canvas(0).scene();
            QCOMPARE(qAlpha(toImage(scene, Viewport::whole(*scene.photo)).pixel(5, 5)) > 0, isFaint);
        }
    }

    void theEraserTakesPixelsOutAndRestoreBringsThemBack()
    {
        stroke(Qt::Key_E, {10, 10}, {190, 10});
        QVERIFY(shownAt(100, 10) == 0 && legend().countedSize() < 19500);
        QVERIFY(ui_->runs().comparison().baseOfShares(0).ends_with("without what was erased"));
        ui_->choose("export-picture");
        ui_->answerFileDialog(ui_->scratch("out.png"));
        QVERIFY(ui_->settle());
        QCOMPARE(qAlpha(QImage(ui_->scratch("out.png")).pixel(100, 10)), 0);
        QTest::keyClick(&ui_->window(), Qt::Key_BracketRight);
        stroke(Qt::Key_R, {10, 10}, {190, 10});
        QCOMPARE(legend().countedSize(), 20000);
        QVERIFY(ui_->project().corrections.empty());
    }

    void strokesKeepTheirClassThroughEditsAndOtherMethods()
    {
        stroke(Qt::Key_B, {70, 35}, {70, 70});
        QTest::keyClick(&ui_->window(), Qt::Key_H);
        ui_->clickPhoto(70, 65);
        ui_->choose("hide");
        QCOMPARE(shownAt(70, 65), 0);
        ui_->choose("hide");
        ui_->type("k", "3");
        ui_->choose("regions");
        QVERIFY(ui_->settle());
        QCOMPARE(shownAt(70, 65), lesionId);

        ui_->clickPhoto(5, 5);
        ui_->choose("rename");
        ui_->answerTextDialog("Backdrop");
        ui_->clickPhoto(70, 65, Qt::ShiftModifier);
        ui_->choose("merge");
        QCOMPARE(legend().find(shownAt(70, 65))->name(), "Backdrop");
        ui_->choose("reset-class");
        QCOMPARE(shownAt(70, 65), shownAt(90, 70));
    }

    void aNewClassIsPaintedAndCanBeInARecipe()
    {
        ui_->choose("add-class");
        ui_->answerTextDialog("Hole");
        QVERIFY(ui_->find<QLabel>("hint").text().contains("paint Hole"));
        ui_->drag({120, 40}, {130, 40});
        QCOMPARE(legend().find(shownAt(125, 40))->name(), "Hole");
        ui_->choose("save-recipe");
        QVERIFY(ui_->settle());
        ui_->answerFileDialog(ui_->scratch("recipe"));
        QCOMPARE(readRecipe(ui_->scratch("recipe.json").toStdString()).classes.back().style.name, "Hole");
    }

    void spacePansInEveryTool()
    {
        ui_->choose("zoom-in");
        for (const char* tool :
             {"hand", "brush", "eraser", "restore", "rectangle", "polygon", "eyedropper", "ruler"}) {
            ui_->choose(tool);
            QVERIFY(!ui_->find<QAction>(tool).shortcut().isEmpty() &&
                    !ui_->find<QLabel>("hint").text().isEmpty());
            const Project before = ui_->project();
            const QPoint start = ui_->at(100, 50);
            ui_->canvas(0).setFocus();
            QTest::keyPress(&ui_->canvas(0), Qt::Key_Space);
            ui_->drag({100, 50}, {96, 50});
            QTest::keyRelease(&ui_->canvas(0), Qt::Key_Space);
            QVERIFY2(ui_->settle() && ui_->at(100, 50).x() < start.x() && ui_->project() == before, tool);
            ui_->choose("fit");
            ui_->choose("zoom-in");
        }
        ui_->choose("hand");
        QTest::keyClick(&ui_->canvas(0), Qt::Key_Space);
        QCOMPARE(legend().selected.size(), 1);
    }

    void aRightClickActsOnTheClassUnderIt()
    {
        for (const ClassId expected : {ClassId{0}, lesionId}) { // Out, and in again.
            QContextMenuEvent click(QContextMenuEvent::Mouse, ui_->at(70, 35), {});
            QApplication::sendEvent(&ui_->canvas(0), &click);
            const QPointer menu = &ui_->find<QMenu>("picture-menu");
            QVERIFY(menu->actions().constFirst()->text().startsWith("Class 1"));
            QTest::keyClick(menu, Qt::Key_L);
            QVERIFY(waitUntil([&] { return menu.isNull(); }));
            QCOMPARE(shownAt(70, 35), expected);
        }
    }
};

QTEST_MAIN(PaintingTest)
#include "painting_test.moc"
