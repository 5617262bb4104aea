#include "core/formats/images/pictures.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/manual_window.h"
#include "ui/pages/welcome_page.h"
#include "ui/panels/run_table.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

using namespace swarmseg;
using namespace swarmseg::test;

/// What the window shows and where, its welcome page, its export dialog and its help.
class LayoutTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    void openCoffee() { QVERIFY(ui_->open(sourceFile("sample_images/coffee.png"))); }
    QRect placeOf(const QWidget& widget) { return {widget.mapTo(&ui_->window(), QPoint()), widget.size()}; }

    qsizetype controlsInSight()
    {
        return std::ranges::count_if(
            ui_->find<QWidget>("side-panel").findChildren<QWidget*>(), [](const QWidget* widget) {
                const bool takesInput =
                    widget->focusPolicy() != Qt::NoFocus || widget->inherits("QAbstractButton");
                return widget->isVisible() && takesInput && widget->focusProxy() == nullptr;
            });
    }

private Q_SLOTS:
    void init() { ui_ = std::make_unique<WindowDriver>(); }
    void cleanup() { ui_.reset(); }

    void thePhotoFillsHalfTheWindowBesideFewControls()
    {
        openCoffee();
        const QRectF photo = ui_->canvas(0).toWidget().mapRect(QRectF(0, 0, 600, 400));
        QCOMPARE(ui_->window().size(), QSize(1366, 720));
        QCOMPARE_GE(photo.width() * photo.height(), 0.5 * 1366 * 720);
        QCOMPARE_LE(controlsInSight(), 6);
        QVERIFY(ui_->find<QWidget>("algorithm").isVisible() && ui_->find<QWidget>("convergence").isVisible());
        QTRY_COMPARE(ui_->find<QLabel>("intra").text(), shown(ui_->contender(0).run->partition.intra(), 4));

        ui_->choose("regions");
        QVERIFY(ui_->settle() && !ui_->find<QWidget>("k").isVisible());
        QCOMPARE_LE(controlsInSight(), 6);
        QCOMPARE(ui_->panes().shownPanes().front()->caption().title,
                 QString("%1 regions").arg(ui_->contender(0).run->partition.k()));
    }

    void theTableComesWithASecondRunAndOneKeyHidesThePanels()
    {
        openCoffee();
        QVERIFY(!ui_->find<RunTable>().isVisible());
        ui_->choose("compare");
        QVERIFY(ui_->settle() && ui_->find<RunTable>().isVisible());
        QVERIFY(ui_->panes().shownPanes()[1]->caption().color !=
                ui_->panes().shownPanes()[2]->caption().color);
        QTest::keyClick(&ui_->window(), Qt::Key_F9);
        QTRY_COMPARE(ui_->panes().width(), ui_->window().width());
        QVERIFY(!ui_->find<RunTable>().isVisible());
        QTest::keyClick(&ui_->window(), Qt::Key_F11);
        QVERIFY(ui_->window().isFullScreen());
    }

    void holdingOShowsTheOriginalEvenFromAField()
    {
        openCoffee();
        auto& field = ui_->find<QWidget>("k");
        field.setFocus();
        QTest::keyPress(&field, Qt::Key_O);
        QVERIFY(!ui_->canvas(0).scene().classes);
        QTest::keyRelease(&field, Qt::Key_O);
        QVERIFY(ui_->canvas(0).scene().classes);
        QTest::keyClick(&field, Qt::Key_E, Qt::ControlModifier);
        QVERIFY(ui_->window().findChild<ExportDialog*>() != nullptr);
    }

    void nothingMovesWhenABannerOrASelectionComes()
    {
        openCoffee();
        const auto places = [&] {
            QTest::qWait(50); // The list follows a moment later.
            return QList{placeOf(ui_->canvas(0)), placeOf(*ui_->find<GridView>("classes").viewport())};
        };
        const QList before = places();
        QVERIFY(ui_->open(formatFile("damaged_half.png")) && !ui_->banner().isEmpty());
        QCOMPARE(places(), before);
        QVERIFY(placeOf(ui_->panes()).contains(placeOf(ui_->find<Banner>("banner"))));
        ui_->clickPhoto(100, 100);
        QCOMPARE(places(), before);
    }

    void aLongAreaIsNotClipped()
    {
        openCoffee();
        ui_->clickPhoto(100, 100);
        ui_->choose("rename");
        ui_->answerTextDialog(QString("A long name ").repeated(9));
        ui_->choose("scale");
        ui_->answerTextDialog("0.01/µm");
        auto& list = ui_->find<GridView>("classes");
        QTRY_COMPARE(list.model()->columnCount(), 4);
        for (int row = 0; row < list.model()->rowCount(); ++row) {
            const QModelIndex area = list.model()->index(row, 3);
            QCOMPARE_GE(list.visualRect(area).width(), list.sizeHintForIndex(area).width());
            QCOMPARE_LT(list.visualRect(area).right(), list.viewport()->width());
        }
    }

    void aTableKeepsItsColoursInReplay()
    {
        ui_->type("k", "3");
        QVERIFY(ui_->open(sourceFile("datasets/iris.csv")));
        const auto dotColors = [&] {
            const Scene scene = ui_->runs().scene(0, {});
            return toImage(scene, Viewport::whole(*scene.photo));
        };
        const QImage result = dotColors();
        ui_->runs().replay(0, ui_->contender(0).trace().size() - 1);
        QVERIFY(ui_->settle() && ui_->runs().replayed());
        QCOMPARE(dotColors(), result);
    }

    void theEmptyWindowIsNarrowAndOffersOnlyWhatWorks()
    {
        QCOMPARE_LE(ui_->find<WelcomePage>().minimumSizeHint().width(), 200);
        QCOMPARE_LE(ui_->window().minimumSizeHint().width(), 800);
        for (const char* action : {"export-picture", "wipe", "fit", "brush", "regions"}) {
            QVERIFY2(!ui_->find<QAction>(action).isEnabled(), action);
        }
    }

    void everyExampleOpensAsItIsShown()
    {
        for (const Example& example : allExamples()) {
            ui_->restart();
            ui_->click(example.name);
            QVERIFY(ui_->settle() && !ui_->window().isWindowModified());
            QTRY_COMPARE(ui_->find<Banner>("note").text(), example.nextStep);
            QCOMPARE(ui_->canvas(0).scene().view, example.view);
            QCOMPARE(ui_->runs().size() > 1, example.start == Example::Start::Comparing);
            QCOMPARE(ui_->canvas(0).scene().objects.counted != nullptr,
                     example.start == Example::Start::Counting);
            for (const Example::NamedClass& named : example.classes) {
                QCOMPARE(std::ranges::count(ui_->contender(0).legend.classes, named.name, &ShownClass::name),
                         1);
            }
        }
    }

    void everyExportHasAPreview_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<int>("count");
        QTest::newRow("clusters") << "clusters" << 20;
        QTest::newRow("select") << "select" << 15;
    }

    void everyExportHasAPreview()
    {
        QFETCH(const QString, task);
        openCoffee();
        ui_->choose(task);
        QVERIFY(ui_->settle());
        ui_->clickPhoto(100, 100);
        QVERIFY(ui_->settle());
        QTest::keyClick(&ui_->window(), Qt::Key_E, Qt::ControlModifier);
        const auto& dialog = ui_->find<ExportDialog>();
        auto& list = ui_->find<QListWidget>("exports");
        const auto& picture = ui_->find<QLabel>("preview-picture");
        const auto& table = ui_->find<QPlainTextEdit>("preview-table");
        std::set<std::string> seen;
        while (seen.insert(dialog.chosen().name).second) {
            QVERIFY(waitUntil([&] {
                return picture.isVisible() ? !picture.pixmap().isNull() : table.toPlainText().contains(',');
            }));
            QTest::keyClick(&list, Qt::Key_Down);
        }
        QTEST(static_cast<int>(seen.size()), "count");
    }

    void helpListsEveryKeyAndItsLinksLeadSomewhere()
    {
        QTest::keyClick(&ui_->window(), Qt::Key_F1);
        auto& manual = ui_->find<ManualWindow>();
        const auto& text = *manual.findChild<QTextBrowser*>();
        QVERIFY(text.toPlainText().startsWith("Getting started"));
        ui_->choose("keys");
        const QStringList words = text.toPlainText().split(QRegularExpression(",?\\s+"));
        for (const QAction* action : ui_->window().findChildren<QAction*>()) {
            const QString key = action->shortcut().toString();
            QVERIFY2(key.isEmpty() || words.contains(key), qPrintable(key));
        }
        manual.showPage(QUrl("measuring.md#a-batch"));
        QCOMPARE(text.textCursor().block().text(), "A batch");
    }
};

QTEST_MAIN(LayoutTest)
#include "layout_test.moc"
