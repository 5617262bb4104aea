#include "core/comparison/verdict.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/panels/run_table.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QSlider>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class RegionsWindowTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    const Run& run() { return *ui_->contender(0).run; }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("leaf.png"), 25);
        QVERIFY(ui_->open(ui_->scratch("leaf.png")));
    }

    void cleanup() { ui_.reset(); }

    void selectedRegionsAreExported()
    {
        ui_->click("regions");
        QVERIFY(ui_->settle());
        QCOMPARE(run().segmentation.k(), 4);
        QVERIFY(!ui_->find<QAction>("export-chosen-mask").isEnabled());
        ui_->clickPhoto(70, 40);
        ui_->clickPhoto(120, 70, Qt::ShiftModifier);
        QCOMPARE(ui_->canvas(1).scene().chosen.size(), 2);
        for (const char* action : {"export-chosen-mask", "export-chosen-cutout", "export-classes"}) {
            ui_->choose(action);
            ui_->answerFileDialog(ui_->scratch(action));
        }
        QVERIFY(ui_->settle());
        const QImage mask(ui_->scratch("export-chosen-mask.png"));
        QCOMPARE(QList({mask.pixel(70, 40), mask.pixel(120, 70), mask.pixel(90, 70)}),
                 QList({~0U, ~0U, 0xFF000000}));
        QCOMPARE(QImage(ui_->scratch("export-chosen-cutout.png")).pixel(70, 40), 0xFF6E3214);
        QVERIFY(readAll(ui_->scratch("export-classes.csv"))
                    .contains("1,Region 1,500,2.5,20000,,,#6e3214,69.5,42,60,30,20,25\n"));

        ui_->click("regions");
        QCOMPARE(ui_->window().document().settings(), Settings());
    }

    void detailCutsAnewWithoutASearch()
    {
        QVERIFY(ui_->open(sourceFile("sample_images/coffee.png")));
        ui_->click("regions");
        QVERIFY(ui_->settle());
        const Run before = run();
        ui_->clickPhoto(100, 100);
        for (int step = 0; step < 10; ++step) {
            QTest::keyClick(&ui_->find<QSlider>("detail-slider"), Qt::Key_PageUp);
        }
        const ClassMap atOnce = ui_->contender(0).classes.value_or(ClassMap());
        QVERIFY(ui_->settle());
        QCOMPARE(run().hierarchy, before.hierarchy);
        QCOMPARE_GT(run().segmentation.k(), before.segmentation.k());
        QCOMPARE(atOnce, run().segmentation.labels);
        QVERIFY(ui_->canvas(1).scene().chosen.empty());
        ui_->choose("copy-command");
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("-a swap --regions -k 24 --detail 70"));
    }

    void aTruthAddsColumnsToTheComparison()
    {
        ui_->choose("add-truth");
        ui_->answerFileDialog(formatFile("ref_rgb.png"));
        QVERIFY(ui_->settle());
        QVERIFY(ui_->banner().contains("157 x 101, but the photo is 200 x 100"));
        ui_->choose("add-truth");
        ui_->answerFileDialog(ui_->scratch("leaf.png"));
        ui_->click("regions");
        ui_->choose("compare");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->runs().size(), 7);

        QCOMPARE(verdictOf(ui_->runs().comparison()), "All cover the truth equally well, at 1.00.");
        QVERIFY(waitUntil([&] { return ui_->find<RunTable>().asText().contains("Covering\tPRI\tVI"); }));
        ui_->choose("forget-truths");
        QVERIFY(!ui_->contender(0).likeness);
    }

    void cancellingAfterANewAreaKeepsPinnedRuns()
    {
        ui_->choose("pin-run");
        ui_->type("k", "2");
        QVERIFY(ui_->settle());
        Document& document = ui_->window().document();
        document.replaceData(std::make_shared<PhotoData>(*document.data()->picture()));
        document.cancel();
        QVERIFY(ui_->settle());
        QVERIFY(ui_->runs().place(0).pinned);
        QCOMPARE(run().segmentation.k(), 8);
    }

    void cleaningUpKeepsARecipeFrozen()
    {
        ui_->type("position-weight", "0");
        QVERIFY(ui_->settle());
        ui_->choose("save-recipe");
        ui_->answerFileDialog(ui_->scratch("recipe"));
        ui_->choose("open-recipe");
        ui_->answerFileDialog(ui_->scratch("recipe.json"));
        QVERIFY(ui_->settle());
        ui_->type("min-region", "600");
        QVERIFY(ui_->settle());
        QCOMPARE(run().segmentation.clusters.front().size, 0);
        ui_->type("k", "3");
        QVERIFY(!ui_->window().document().settings().frozen);
    }
};

QTEST_MAIN(RegionsWindowTest)
#include "regions_window_test.moc"
