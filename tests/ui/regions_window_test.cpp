#include "core/workflows/comparison/verdict.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/panels/run_table.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QSlider>
#include <QTest>
#include <QWidget>
#include <cstdint>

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
        ui_->choose("regions");
        QVERIFY(ui_->settle());
        QCOMPARE(run().partition.k(), 4);
        QVERIFY(!ui_->find<QAction>("export-mask").isEnabled());
        ui_->clickPhoto(70, 40);
        ui_->clickPhoto(120, 70, Qt::ShiftModifier);
        QCOMPARE(ui_->canvas(0).scene().selected.size(), 2);
        for (const char* action : {"export-mask", "export-cutout", "export-classes"}) {
            ui_->choose(action);
            ui_->answerFileDialog(ui_->scratch(action));
        }
        QVERIFY(ui_->settle());
        const QImage mask(ui_->scratch("export-mask.png"));
        QCOMPARE(QList({mask.pixel(70, 40), mask.pixel(120, 70), mask.pixel(90, 70)}),
                 QList({~0U, ~0U, 0xFF000000}));
        QCOMPARE(QImage(ui_->scratch("export-cutout.png")).pixel(70, 40), 0xFF6E3214);
        QVERIFY(readMeasures(ui_->scratch("export-classes.csv"))
                    .contains("1,Region 1,500,2.5,20000,,,#6e3214,69.5,42,60,30,20,25\n"));

        ui_->choose("clusters");
        QCOMPARE(ui_->window().document().project().settings, Settings());
    }

    void detailCutsAnewWithoutASearch()
    {
        QVERIFY(ui_->open(sourceFile("sample_images/coffee.png")));
        ui_->choose("regions");
        QVERIFY(ui_->settle());
        const Run before = run();
        const auto selectedPixels = [&] {
            std::int64_t size = 0;
            for (const ClassId id : ui_->canvas(0).scene().selected) {
                size += ui_->contender(0).legend.find(id)->size;
            }
            return size;
        };
        ui_->clickPhoto(100, 100);
        const std::int64_t pixels = selectedPixels();
        QCOMPARE_GT(pixels, 0);
        for (int step = 0; step < 10; ++step) {
            QTest::keyClick(&ui_->find<QSlider>("detail-slider"), Qt::Key_PageUp);
        }
        const ClassMap atOnce = ui_->contender(0).classes.value_or(ClassMap());
        QVERIFY(ui_->settle());
        QCOMPARE(run().search(), before.search());
        QCOMPARE_GT(run().partition.k(), before.partition.k());
        QCOMPARE(atOnce.all(), run().partition.labels.all());
        QCOMPARE(selectedPixels(), pixels);
        ui_->choose("copy-command");
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("-a swap --regions -k 24 --detail 70"));
        ui_->choose("undo"); // The whole move of the slider,
        QVERIFY(ui_->settle());
        QCOMPARE(run().partition.k(), before.partition.k());
        ui_->choose("undo"); // and the click.
        QCOMPARE(selectedPixels(), 0);
    }

    void aTruthAddsColumnsToTheComparison()
    {
        ui_->choose("add-truth");
        ui_->answerFileDialog(formatFile("ref_rgb.png"));
        QVERIFY(ui_->settle());
        QVERIFY(ui_->banner().contains("157 x 101, but the photo is 200 x 100"));
        ui_->choose("add-truth");
        ui_->answerFileDialog(ui_->scratch("leaf.png"));
        QVERIFY(ui_->settle());
        ui_->choose("regions");
        ui_->choose("compare");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->runs().size(), 7);

        QCOMPARE(QString::fromStdString(verdictOf(ui_->runs().comparison())),
                 "All cover the truth equally well, at 1.00.");
        QVERIFY(waitUntil([&] { return ui_->find<RunTable>().asText().contains("Covering\tPRI\tVI"); }));
        ui_->choose("forget-truths");
        QVERIFY(ui_->settle());
        QVERIFY(!ui_->contender(0).likeness);
    }

    void cancellingAfterANewAreaSparesKeptRuns()
    {
        ui_->type("position-weight", "0.25");
        QVERIFY(ui_->settle());
        ui_->choose("keep-run");
        ui_->type("k", "2");
        QVERIFY(ui_->settle());
        ui_->choose("rectangle");
        ui_->drag({0, 0}, {150, 100});
        QVERIFY(waitUntil([&] { return ui_->runs().running(); }));
        ui_->choose("cancel");
        QVERIFY(ui_->settle());
        QVERIFY(ui_->contender(0).kept);
        QCOMPARE(run().partition.k(), 8);
    }

    void cleaningUpKeepsARecipeFrozen()
    {
        ui_->type("position-weight", "0");
        QVERIFY(ui_->settle());
        ui_->choose("save-recipe");
        QVERIFY(ui_->settle());
        ui_->answerFileDialog(ui_->scratch("recipe"));
        ui_->choose("open-recipe");
        ui_->answerFileDialog(ui_->scratch("recipe.json"));
        QVERIFY(ui_->settle());
        ui_->type("min-region", "600");
        QVERIFY(ui_->settle());
        QCOMPARE(run().partition.parts.front().size, 0);
        QVERIFY(!ui_->find<QWidget>("k").isVisible());
        ui_->click("fixed-centres");
        QVERIFY(ui_->settle() && run().search() != nullptr);
    }
};

QTEST_MAIN(RegionsWindowTest)
#include "regions_window_test.moc"
