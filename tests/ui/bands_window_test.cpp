#include "core/workflows/project/photo_input.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/histogram_view.h"

#include <QCoreApplication>
#include <QKeySequence>
#include <QObject>
#include <QRect>
#include <QString>
#include <QTest>
#include <QTreeWidget>
#include <QWidget>
#include <memory>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

class BandsWindowTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    const BandMapping& mapping()
    {
        return ui_->window().document().input()->illustration()->bands()->mapping;
    }

    void tick(int band, int column)
    {
        auto& list = ui_->find<QTreeWidget>("band-list");
        const QRect cell = list.visualRect(list.model()->index(band, column));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {cell.left() + 8, cell.center().y()});
        QCoreApplication::processEvents();
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init() { ui_ = std::make_unique<WindowDriver>(); }

    void cleanup() { ui_.reset(); }

    void choosesWhatToClusterAndToShow()
    {
        QVERIFY(ui_->open(instrumentFile("five_bands.tif")));
        tick(1, 1);
        QCOMPARE(mapping().clustered, (std::vector{0, 2, 3, 4}));
        tick(4, 2);
        QCOMPARE(mapping().shown, (std::vector{4, 0, 2}));
        QCOMPARE(ui_->contender(0).run->partition.parts.front().centre.size(), 6U);
        ui_->choose("undo");
        QVERIFY(ui_->settle());
        QCOMPARE(mapping().shown, (std::vector{0, 2, 3}));
        ui_->click("reset-bands");
        QVERIFY(ui_->settle() && mapping().clustered.size() == 5);
    }

    void changesTheRangeByTypingOrDragging()
    {
        QVERIFY(ui_->open(instrumentFile("12bit_offset.tif")));
        ui_->type("range-low", "32768");
        QVERIFY(ui_->settle());
        QCOMPARE(mapping().ranges.at(0).low, 32'768.0);
        auto& histogram = ui_->find<HistogramView>();
        QTest::mouseClick(&histogram, Qt::LeftButton, {}, {qRound(histogram.placeOf(33'100)), 9});
        QVERIFY(ui_->settle());
        QCOMPARE_LT(std::abs(mapping().ranges.at(0).high - 33'100), 5);
        ui_->type("range-high", "33200");
        QVERIFY(ui_->settle());
        auto& field = ui_->find<QWidget>("range-high");
        field.setFocus();
        QTest::keySequence(&field, QKeySequence::Undo);
        QVERIFY(ui_->settle());
        QCOMPARE_LT(mapping().ranges.at(0).high, 33'200);
        ui_->type("range-low", "40000");
        QVERIFY(ui_->settle() && ui_->banner().contains("two numbers"));
    }

    void turnsThePageAndKeepsItInTheProject()
    {
        QVERIFY(ui_->open(instrumentFile("stack_imagej.tif")));
        QVERIFY(ui_->banner().contains("slice 1 of 3"));
        ui_->type("page-number", "3");
        QVERIFY(ui_->settle());
        ui_->choose("save");
        ui_->answerFileDialog(ui_->scratch("p.swarmseg"));
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("p.swarmseg")));
        QVERIFY(ui_->banner().contains("slice 3 of 3"));
    }

    void anEditedClassFollowsItsValuesToAnotherPage()
    {
        const QString stack = ui_->scratch("stack.tif");
        TiffFixture{.pages = 2}.write(stack, [](int page, int x, int) {
            const bool isObject = page == 0 ? x < 60 : x >= 210;
            return isObject ? 3000 : 200;
        });
        QVERIFY(ui_->open(stack));
        ui_->clickPhoto(200, 100);
        ui_->choose("hide");
        QVERIFY(ui_->settle());
        const auto counted = [&] { return ui_->runs().comparison().contenders.front().legend.countedSize(); };
        QCOMPARE(counted(), 60 * 270);
        ui_->choose("save");
        ui_->answerFileDialog(ui_->scratch("p.swarmseg"));
        ui_->type("page-number", "2");
        QVERIFY(ui_->settle());
        QCOMPARE(counted(), 90 * 270);

        const auto apply = [&](const QString& page) {
            return runCli({"apply", ui_->scratch("p.swarmseg"), stack, "--page", page, "-o",
                           ui_->scratch("out")})
                .status;
        };
        QCOMPARE(apply("2"), 0);
        QCOMPARE_NE(apply("1"), 0); // Another page is another result.
        QCOMPARE(runCli({"segment", ui_->scratch("p.swarmseg"), "--page", "2", "--save-table",
                         ui_->scratch("t.csv")})
                     .status,
                 0);
        QVERIFY(readAll(ui_->scratch("t.csv")).contains(",24300,100,"));
    }

    void takesTheScaleFromALineOrTheDpi()
    {
        QVERIFY(ui_->open(instrumentFile("scans/square_100dpi.png")));
        const auto perUnit = [&] {
            return ui_->runs().comparison().scale.value_or(Scale{0, ""}).pixelsPerUnit;
        };
        ui_->choose("ruler");
        ui_->drag({10, 10}, {70, 90});
        ui_->answerTextDialog("2,5 cm");
        QCOMPARE_LT(std::abs(perUnit() - 40), 0.5);
        ui_->choose("scale-by-dpi");
        QCOMPARE(perUnit(), 100 / 25.4);
    }

    void showsTheWeightOfPositionThatItChose()
    {
        QVERIFY(ui_->open(instrumentFile("dim_8bit.png")));
        const double chosen = ui_->contender(0).features().weight();
        QCOMPARE_LT(chosen, 0.1);
        ui_->click("auto-position");
        QCOMPARE(ui_->project().settings.searchOrOrigin().features.positionWeight, chosen);
    }
};

QTEST_MAIN(BandsWindowTest)
#include "bands_window_test.moc"
