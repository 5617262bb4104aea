#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/panels/object_list.h"
#include "ui/widgets/histogram_view.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// The Count task.
class CountingWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

    ObjectList& table() { return ui_->find<ObjectList>(); }

    /// What the panel says, once all is done. The table and the picture must agree.
    int total()
    {
        ui_->settle();
        const int said = ui_->find<QLabel>("count-total").text().section(' ', 0, 0).toInt();
        const auto shown = ui_->canvas(0).scene().objects.counted;
        return shown && std::cmp_equal(shown->count(), said) && table().model()->rowCount() == said ? said
                                                                                                    : -1;
    }

    void choose(const QString& action)
    {
        ui_->choose(action);
        QVERIFY(ui_->settle());
    }

    void countTheDiscsAsAClass()
    {
        ui_->clickPhoto(30, 25);
        QVERIFY(ui_->settle());
        choose("count");
        QCOMPARE(ui_->project().counting.plan.classes, std::set<ClassId>{2});
    }

    void deleteAt(int x, int y)
    {
        choose("count-marks");
        ui_->clickPhoto(x, y);
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawDiscs(ui_->scratch("photos/a.png"), 3);
        drawDiscs(ui_->scratch("photos/b.png"), 0);
        ui_->type("k", "2");
        ui_->type("position-weight", "0");
        QVERIFY(ui_->open(ui_->scratch("photos/a.png")));
    }

    void cleanup() { ui_.reset(); }

    void marksChangeTheCountAndAreSaved()
    {
        choose("count");
        QCOMPARE(total(), 7);
        deleteAt(30, 75);
        QCOMPARE(total(), 6);
        ui_->drag({70, 5}, {70, 45});
        QCOMPARE(total(), 7);
        ui_->drag({120, 25}, {142, 25});
        QCOMPARE(total(), 6);
        choose("undo");
        QCOMPARE(total(), 7);

        ui_->choose("save-as");
        ui_->answerFileDialog(ui_->scratch("p.swarmseg"));
        QVERIFY(ui_->settle());
        QCOMPARE(
            runCli({"count", ui_->scratch("p.swarmseg"), "--keep", "area=..150", "--json"}).json()["count"],
            2);
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("p.swarmseg")));
        QCOMPARE(total(), 7);
        deleteAt(30, 75);
        QCOMPARE(total(), 8);
    }

    void theHistogramFiltersAndItsLimitFollowsTheScale()
    {
        choose("count");
        auto& histogram = ui_->find<HistogramView>("object-histogram");
        QTest::mousePress(&histogram, Qt::LeftButton, {}, {3, 9});
        QTest::mouseMove(&histogram, {histogram.width() / 3, 9});
        QTest::mouseRelease(&histogram, Qt::LeftButton, {}, {histogram.width() / 3, 9});
        QCOMPARE(total(), 4);
        choose("ruler");
        ui_->drag({10, 50}, {110, 50});
        ui_->answerTextDialog("10 mm");
        QCOMPARE(total(), 4);
        ui_->type("limit-low", "0.5");
        QCOMPARE(total(), 7);
        ui_->type("limit-high", "0.1");
        QVERIFY(ui_->banner().contains("the lower must not lie above"));
    }

    void theTableAndThePictureAreLinked()
    {
        const QAbstractItemModelTester tester(table().model());
        choose("count");
        ui_->clickPhoto(60, 75);
        QCOMPARE(table().currentIndex().siblingAtColumn(0).data(), "6");
        table().sortByColumn(1, Qt::DescendingOrder);
        QCOMPARE(table().currentIndex().siblingAtColumn(0).data(), "6");
        QTest::keyClick(&table(), Qt::Key_Up);
        QCOMPARE(ui_->canvas(0).scene().objects.marked, 7U);
        QTest::keyClick(&table(), Qt::Key_Delete);
        QCOMPARE(total(), 6);
        QCOMPARE(ui_->canvas(0).scene().objects.counted->numberAt(90, 75), 0U);
    }

    void marksBelongToWhatWasCounted()
    {
        countTheDiscsAsAClass();
        deleteAt(30, 75);
        QCOMPARE(total(), 6);
        QMenu& choices = *ui_->find<QPushButton>("count-what").menu();
        Q_EMIT choices.aboutToShow();
        choices.actions().first()->trigger();
        QCOMPARE(total(), 7);
        choose("undo");

        choose("select");
        ui_->clickPhoto(30, 75);
        choose("count");
        QCOMPARE(total(), 1);
        choose("clusters");
        ui_->type("k", "3");
        choose("hand");
        ui_->clickPhoto(5, 5);
        choose("count");
        QCOMPARE(total(), 6);
    }

    void aCountCanBeCancelled()
    {
        ui_->find<QAction>("count").trigger();
        QVERIFY(ui_->find<QAction>("cancel").isEnabled());
        choose("cancel");
        QVERIFY(!ui_->project().counting.isOn && !ui_->canvas(0).scene().objects.counted);
        choose("undo");
        QVERIFY(total() > 0);
    }

    void aCountEndsWithItsClass()
    {
        countTheDiscsAsAClass();
        choose("reset-class");
        QVERIFY(!ui_->find<QAction>("count").isChecked() && !table().isVisible());
    }

    void theTableNeverHoldsTheObjectsOfAnotherPicture()
    {
        countTheDiscsAsAClass();
        const auto check = connect(&ui_->runs(), &RunList::changed, this, [this] {
            QCOMPARE(table().model()->rowCount() > 0, ui_->runs().shownCount() != nullptr);
        });
        choose("rectangle");
        ui_->drag({5, 55}, {190, 95});
        QCOMPARE(total(), 3);
        disconnect(check);
    }

    void aBatchCountsAsTheWindowDoes()
    {
        ui_->window().navigator().add({ui_->scratch("photos/b.png").toStdString()});
        QVERIFY(ui_->settle());
        choose("count");
        deleteAt(30, 75);
        ui_->showPage(1);
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        const QString areas = ui_->scratch("photos/results/areas.csv");
        QVERIFY2(readMeasures(areas).contains(",6\n") && readMeasures(areas).contains(",4\n"),
                 readAll(areas));
        QCOMPARE(readAll(ui_->scratch("photos/results/objects.csv")).count('\n'), 1 + 6 + 4);

        ui_->showPage(0);
        deleteAt(30, 25);
        ui_->showPage(1);
        QVERIFY(ui_->settle());
        QCOMPARE(readAll(ui_->scratch("photos/results/objects.csv")).count('\n'), 1 + 5 + 4);
    }

    void theExportsAreThoseOfTheCount()
    {
        choose("count");
        ui_->choose("export-picture");
        ui_->answerFileDialog(ui_->scratch("t.csv"));
        QVERIFY(ui_->settle());
        QVERIFY(readAll(ui_->scratch("t.csv")).contains("\na.png,7,Objects,px,"));
        QVERIFY(!ui_->find<QAction>("export-masks").isVisible() && !ui_->find<QAction>("brush").isVisible());
    }
};

QTEST_MAIN(CountingWindowTest)
#include "counting_window_test.moc"
