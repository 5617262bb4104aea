#include "core/workflows/comparison/verdict.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/screening_view.h"
#include "ui/dialogs/watch_window.h"
#include "ui/panels/plot_panel.h"
#include "ui/plots/chart_view.h"

#include <QLabel>
#include <QPointer>
#include <QSlider>
#include <QTabBar>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// What researchers and teachers do in the window.
class ResearchWindowTest : public QObject {
    Q_OBJECT

private:
    /// On a small leaf of four flat colours, which every algorithm finds.
    void compareOnALeaf()
    {
        drawLeaf(driver_->scratch("leaf.png"), 20);
        QVERIFY(driver_->open(driver_->scratch("leaf.png")));
        driver_->type("k", "3");
        driver_->choose("compare");
        QVERIFY(driver_->settle());
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() { driver_ = std::make_unique<WindowDriver>(); }
    void cleanup() { driver_.reset(); }

    void playsStepsAndScrubsAndFollowsTheRuns()
    {
        QVERIFY(driver_->open(sourceFile("sample_images/cat.png")));
        driver_->pick("algorithm", "C-Firefly");
        driver_->choose("watch"); // While the run is under way.
        const QPointer watch = &driver_->find<WatchWindow>();
        auto& view = driver_->find<ScreeningView>();
        QVERIFY(waitUntil([&] { return watch->isPlaying() && view.position() > 0; }));
        QCOMPARE(view.screening()->films.at(0).title, "C-Firefly");
        QVERIFY(QTest::qWaitForWindowActive(watch));

        auto& slider = driver_->find<QSlider>("evaluation");
        QTest::keyClick(&slider, Qt::Key_Space);
        QVERIFY(!watch->isPlaying());
        QTest::keyClick(&slider, Qt::Key_Home);
        const QImage atStart = view.grab().toImage();
        for (const auto& [key, position] : {std::pair(Qt::Key_Right, 25),
                                            {Qt::Key_Right, 50},
                                            {Qt::Key_Left, 25},
                                            {Qt::Key_End, 525},
                                            {Qt::Key_Right, 525}}) {
            QTest::keyClick(&slider, key);
            QCOMPARE(view.position(), position);
        }
        QVERIFY(view.grab().toImage() != atStart);

        driver_->window().document().compare();
        QVERIFY(
            waitUntil([&] { return view.screening() != nullptr && view.screening()->films.size() == 7; }));
        driver_->choose("select");
        QVERIFY(driver_->settle());
        QVERIFY(view.screening() == nullptr && !watch->isPlaying());
        QTest::keyClick(&slider, Qt::Key_Right);
        driver_->choose("clusters");
        QVERIFY(waitUntil([&] { return watch->isPlaying(); }));
        QVERIFY(driver_->settle());
        QTest::mouseClick(&driver_->find<QAbstractButton>("export-watched"), Qt::LeftButton);
        QCOMPARE(driver_->find<ExportDialog>().chosen().name, "animation");
    }

    void aTieHasOneBadgeAndOffersTheNextSteps()
    {
        compareOnALeaf();
        const auto badges =
            std::ranges::count_if(driver_->panes().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text() == "best";
            });
        QCOMPARE(badges, 1);
        QVERIFY(driver_->find<QLabel>("verdict").text().contains("reached it"));
        QVERIFY(driver_->contender(6).fidelity.has_value());

        driver_->click("switch-polish");
        QVERIFY(driver_->settle());
        for (const Contender& each : driver_->runs().comparison().contenders) {
            QVERIFY(!each.settings.searchOrOrigin().arguments().isOn(polishParameter()));
        }
        driver_->click("switch-polish");
        QVERIFY(driver_->settle());
        QVERIFY(driver_->contender(4).settings.searchOrOrigin().parameters.empty());
        driver_->click("larger-k");
        QVERIFY(driver_->settle());
        QCOMPARE(driver_->contender(3).settings.searchOrOrigin().k, 6);
        QVERIFY(!driver_->find<QAbstractButton>("larger-k").isVisible()); // The leaf has no more colours.
    }

    void oneClickStudiesThePhotoWithinItsAreas()
    {
        compareOnALeaf();
        driver_->choose("rectangle");
        driver_->drag({20, 10}, {120, 70});
        QVERIFY(driver_->settle());
        for (const char* name : {"aco", "bat", "cuckoo", "firefly"}) {
            driver_->choose(QString("compare-") + name);
        }
        QVERIFY(driver_->settle());
        QTest::mouseClick(&driver_->find<QAbstractButton>("study-this"), Qt::LeftButton);
        QVERIFY(driver_->settle());

        QCOMPARE(driver_->banner(), "");
        QVERIFY(driver_->find<QLabel>("study-verdict").isVisible());
        const QByteArray report = readAll(driver_->scratch("documents/SwarmSeg studies/leaf/report.html"));
        QVERIFY(report.contains("A study of Swap, K-means and K-means restarts"));
        QVERIFY(report.contains("has " + QByteArray::number(driver_->contender(0).run->partition.size()) +
                                " pixels that count"));
    }

    void showsThresholdsAndWorksOutFidelityOnlyWhereItShows()
    {
        QVERIFY(driver_->open(sourceFile("sample_images/cat.png")));
        driver_->pick("features", "Grey");
        QVERIFY(driver_->settle());
        QVERIFY(!driver_->contender(0).fidelity);
        driver_->choose("plots");
        auto& plot = driver_->find<ChartView>("thresholds");
        QTabBar* tabs = driver_->find<PlotPanel>().tabBar();
        QVERIFY(waitUntil([&] { return tabs->isVisible() && tabs->isTabVisible(3); }));
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(3).center());
        QVERIFY(driver_->settle());
        QVERIFY(driver_->contender(0).fidelity.has_value());
        QVERIFY(waitUntil([&] { return plot.chart().series.size() == 3; }));

        driver_->find<QAction>("export-plot").trigger();
        driver_->type("plot-width", "900"); // Enter also confirms the dialog.
        driver_->answerFileDialog(driver_->scratch("plot.png"));
        QVERIFY(driver_->settle());
        QCOMPARE(QImage(driver_->scratch("plot.png")).size(), QSize(900, 880));
    }
};

QTEST_MAIN(ResearchWindowTest)
#include "research_window_test.moc"
