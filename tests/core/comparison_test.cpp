#include "core/engine/features/level_features.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/metrics/assignment_problem.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/metrics/validity.h"
#include "core/formats/images/photo_reader.h"
#include "core/workflows/comparison/charts.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "core/workflows/comparison/verdict.h"
#include "core/workflows/watching/film.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"

#include <QTemporaryDir>
#include <QTest>
#include <algorithm>
#include <hwy/highway.h>
#include <memory>
#include <random>
#include <ranges>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

/// From k = 1 on, by dynamic programming over every last cluster.
std::vector<double> lowestMseForEachK(const GreyHistogram& histogram)
{
    const std::size_t size = histogram.bins.size();
    std::vector least(size + 1, std::vector(size + 1, HUGE_VAL)); // By the bins covered, and by k.
    least[0][0] = 0;
    double pixels = 0;
    for (std::size_t end = 1; end <= size; ++end) {
        double mean = 0;
        double sse = 0;
        pixels = 0;
        for (std::size_t begin = end; begin-- > 0;) {
            const auto [level, weight] = histogram.bins[begin];
            sse += weight * pixels / (pixels + weight) * (level - mean) * (level - mean);
            pixels += weight;
            mean += weight / pixels * (level - mean);
            for (std::size_t k = 1; k <= end; ++k) {
                least[end][k] = std::min(least[end][k], least[begin][k - 1] + sse);
            }
        }
    }
    return {std::from_range, least[size] | std::views::drop(1) |
                                 std::views::transform([&](double sse) { return sse / pixels; })};
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private:
    std::shared_ptr<const Input> data_ = openInput(pasted(landscape(200, 120)));

    static std::vector<Settings> asSettings(const std::vector<Clusters>& searches)
    {
        std::vector<Settings> all;
        std::ranges::transform(searches, std::back_inserter(all),
                               [](const Clusters& search) { return Settings{search}; });
        return all;
    }

    Comparison compared(const std::vector<Clusters>& searches) const
    {
        return Comparison::of({}, data_, race(*data_, asSettings(searches)));
    }

private Q_SLOTS:
    void indicesMatchAWorkedExample()
    {
        // The clusters {0, 1, 2} and {10, 12}.
        const std::vector<Part> clusters{{3, {}, {1}, 2, 2}, {2, {}, {11}, 2, 2}};
        QCOMPARE(calinskiHarabasz(clusters).value_or(0), 90.0);
        QCOMPARE(daviesBouldin(clusters).value_or(0), 1.0 / 6);
        QVERIFY(!daviesBouldin(std::span(clusters).first(1)));
    }

    void overlapMatchesAWorkedExample()
    {
        const Overlap overlap = overlapOf(classRow({1, 1, 1, 2, 2, 2, 0}), classRow({3, 3, 1, 1, 2, 2, 1}));
        QCOMPARE(overlap.total, 6.0);
        QCOMPARE(adjustedRand(overlap), 8.0 / 33);
        QCOMPARE(matchClasses(overlap), (std::vector<ClassId>{0, 3, 2}));
        QCOMPARE(accuracy(overlap), 4.0 / 6);
        QCOMPARE(adjustedRand(overlapOf(classRow({1, 1}), classRow({1, 1}))), 1.0);
    }

    void assignmentEqualsTryingEveryOrder()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector costs(1 + trial % 6, std::vector<double>(1 + trial % 6));
            for (auto& row : costs) {
                std::ranges::generate(row, [&] { return -static_cast<double>(random() % 9); });
            }
            const auto total = [&](const std::vector<std::size_t>& columns) {
                return std::inner_product(costs.begin(), costs.end(), columns.begin(), 0.0, std::plus(),
                                          [](const auto& row, std::size_t column) { return row[column]; });
            };
            std::vector<std::size_t> order(costs.size());
            std::ranges::iota(order, 0);
            const auto found = cheapestAssignment(costs);
            QVERIFY(std::ranges::is_permutation(found, order));
            do {
                QCOMPARE_LE(total(found), total(order));
            } while (std::ranges::next_permutation(order).found);
        }
    }

    void aRaceIsFairAndChangesNoResult()
    {
        const auto lineup = lineUp(asSettings({{"kmeans"}, {"cuckoo"}, {"swap"}}));
        const Comparison comparison = Comparison::of({}, data_, race(*data_, lineup));
        QCOMPARE(comparison.contenders.size(), 4U);
        QCOMPARE(comparison.contenders[1].title, "K-means restarts");
        QCOMPARE_LT(comparison.contenders[0].run->search()->clustering.evaluations(), 500);
        for (std::size_t index = 1; index < lineup.size(); ++index) {
            const Run& run = *comparison.contenders[index].run;
            QCOMPARE(run.search()->clustering.evaluations(), 500);
            QVERIFY(sameLabels(run.partition, data_->segment(lineup[index]).partition));
        }
    }

    void namesTheWinnerEvenIfItIsKMeans()
    {
        const Comparison comparison =
            compared({{.algorithm = "bat", .budget = 1, .parameters = {{"polish", 0}}}, {"kmeans"}});
        QVERIFY(verdictOf(comparison).starts_with("K-means has the lowest error. C-Bat is "));
        QCOMPARE(standingOf(comparison, 1), "best");
        QCOMPARE(comparison.selected, 1U);
        const Measure& mse = *std::ranges::find(measures(), "mse", &Measure::key);
        QVERIFY(mse.isBest(comparison, 1) && !mse.isBest(comparison, 0));
        QCOMPARE(convergenceChart(comparison, {.asExcess = true}).chart.series[1].y.back(), 0.0);
    }

    void aTieGoesToTheSearchThatGotThereFirst()
    {
        const auto input = openInput(pasted(mosaic(4, 1)));
        Clusters slow = colorOnly(4, "cuckoo");
        const Comparison comparison =
            Comparison::of({}, input, race(*input, asSettings({slow, colorOnly(4)})));
        const Trace& trace = comparison.contenders[1].trace();
        const auto reached = std::ranges::find_if(
            trace, [&](const TracePoint& point) { return point.cost <= trace.back().cost * (1 + photoTie); });
        QVERIFY(isTie(comparison));
        QVERIFY2(
            verdictOf(comparison)
                .starts_with("Swap and C-Cuckoo tie for the lowest error. Swap reached it first, after " +
                             std::to_string(reached->evaluations) + " evaluation"),
            verdictOf(comparison).c_str());
        QCOMPARE(standingOf(comparison, 0), "");
        QCOMPARE(standingOf(comparison, 1), "best");
        QCOMPARE(conditionsOf(comparison), "k = 4, seed 1, no budget");

        slow.budget = 60;
        QVERIFY(verdictOf(compared({slow, colorOnly(4)}))
                    .contains("The budget leaves C-Cuckoo fewer than 5 generations"));
    }

    void psnrAndSsimAreThoseOfScikitImage()
    {
        // Version 0.19, with gaussian_weights, sigma 1.5 and without use_sample_covariance.
        for (const auto& [name, psnr, ssim] :
             {std::tuple("cat.png", 18.018394559, 0.555763726), {"coffee.png", 14.482319004, 0.584083327}}) {
            const Photo photo = readPhoto(sourceFile(QString("sample_images/") + name).toStdString());
            const ClassMap classes = classesWhere(photo.width(), photo.height(), [&](int x, int y) {
                                         return photo.colors().row(y)[x][1] / 86 + 1;
                                     }).recolored({{40, 30, 20}, {150, 110, 80}, {220, 200, 180}});
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                const Fidelity fidelity = fidelityOf(photo, classes);
                QCOMPARE_LT(std::abs(fidelity.psnr.value_or(0) - psnr), 1e-5);
                QCOMPARE_LT(std::abs(fidelity.ssim.value_or(0) - ssim), 1e-5);
            }
            hwy::SetSupportedTargetsForTest(0);
        }
    }

    void fidelityLeavesOutWhatDoesNotCount()
    {
        const Photo whole = landscape(230, 190);
        const auto classAt = [](int x, int y) { return (x / 7 + y / 9) % 3 + 1; };
        const Fidelity cropped =
            fidelityOf(drawn(101, 170, [&](int x, int y) { return whole.colors().row(y)[x]; }),
                       classesWhere(101, 170, classAt));
        const Fidelity masked = fidelityOf(whole, classesWhere(230, 190, [&](int x, int y) {
                                               return x < 101 && y < 170 ? classAt(x, y) : 0;
                                           }));
        QCOMPARE_LT(std::abs(masked.psnr.value_or(0) - cropped.psnr.value_or(1)), 1e-5);
        QCOMPARE_LT(std::abs(masked.ssim.value_or(0) - cropped.ssim.value_or(1)), 1e-5);

        const Fidelity tiny =
            fidelityOf(drawn(10, 30, [](int, int) { return Color{1, 2, 3}; }),
                       classesWhere(10, 30, [](int, int) { return 1; }).recolored({{1, 2, 3}}));
        QVERIFY(!tiny.psnr && !tiny.ssim);
    }

    void theGreyOptimumIsThatOfAPlainTable()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 150; ++trial) {
            // Even bins have many equal optima, among which the number of clusters jumps.
            const bool isEven = trial % 3 == 0;
            GreyHistogram histogram;
            double level = 0;
            for (int bin = 0; bin <= trial % 40; ++bin) {
                level += isEven ? 1 : 1 + static_cast<double>(random() % 9);
                histogram.bins.push_back({level, isEven ? 5 : std::pow(3, random() % 8)});
            }
            const std::vector<double> lowest = lowestMseForEachK(histogram);
            for (int k = 1; k <= std::ssize(lowest) + 1; ++k) {
                const GreyOptimum optimum = greyOptimumOf(histogram, k);
                QCOMPARE(optimum.centres.size(), std::min<std::size_t>(k, lowest.size()));
                QCOMPARE_LT(std::abs(optimum.mse - lowest[optimum.centres.size() - 1]), 1e-8);
            }
        }
    }

    void noRunBeatsTheGreyOptimumAndSwapFindsIt()
    {
        const auto input = openInput(pasted(drawn(
            203, 121,
            [](int x, int y) {
                return Color{static_cast<std::uint8_t>(x / 51 * 70 + y % 13),
                             static_cast<std::uint8_t>(x / 51 * 60 + x % 7), 9};
            },
            [](int x, int y) { return x + y < 70 ? 0 : 255; })));
        const Clusters grey{.k = 4, .features = {.kind = FeatureKind::Grey}};
        std::vector searches{grey, grey, grey};
        searches[1] = {"pso", 4, grey.features, 1, 3, {{"preset", 1}}};
        searches[2].features.positionWeight = 0.5;
        const Comparison comparison =
            withQuality(Comparison::of({}, input, race(*input, asSettings(searches))));
        const Measure& gap = measureNamed("gap_percent");
        QCOMPARE(gap.valueOf(comparison.contenders[0]), 0.0);
        QCOMPARE_GT(gap.valueOf(comparison.contenders[1]).value_or(0), 1);
        QVERIFY(!gap.valueOf(comparison.contenders[2]));
        QCOMPARE_LT(std::abs(measureNamed("optimum_mse").valueOf(comparison.contenders[0]).value_or(0) /
                                 comparison.contenders[0].run->partition.mse() -
                             1),
                    1e-6);
        QVERIFY(verdictOf(comparison).contains(comparison.contenders[0].title + " found the exact optimum."));
        QCOMPARE(thresholdChart(comparison).series.at(1).x.size(), 2U * 3);
    }

    void theHistogramOfADeepImageIsOfTheLevelsThatAreClustered()
    {
        const QTemporaryDir folder;
        for (const int bands : {1, 3, 5}) {
            TiffFixture{77, 45, bands}.write(folder.filePath("deep.tif"), [](int band, int x, int y) {
                return (x * 911 + y * y * 37 + band * x * y) % 60000;
            });
            const Photo photo = readPhoto(folder.filePath("deep.tif").toStdString());
            const std::vector<float> points = samplePoints(photo, GreyFeatures(photo, {}), 77 * 45);
            const Eigen::ArrayXd levels =
                Eigen::Array3Xf::Map(points.data(), 3, std::ssize(points) / 3).row(2).cast<double>();
            const GreyOptimum whole = greyOptimumOf(greyHistogramOf(photo), 1);
            QCOMPARE_LT(std::abs(whole.centres.at(0) - levels.mean()), 1e-6);
            QCOMPARE_LT(std::abs(whole.mse - (levels - levels.mean()).square().mean()), 1e-4);
        }
    }

    void watchingChangesNoSearchAndShowsWhatIsParticular()
    {
        const std::map<std::string, std::string> particular{{"cuckoo", "abandoned nest"},
                                                            {"firefly", "attraction"},
                                                            {"api", "the nest"},
                                                            {"gwo", "alpha, beta and delta"}};
        for (const Algorithm& algorithm : algorithms()) {
            const Comparison comparison = compared(
                {{.algorithm = algorithm.name, .k = 3, .budget = algorithm.name == "mpaca" ? 2 : 130}});
            const Film film = screeningOf(comparison).films.at(0);
            const Trace& trace = comparison.contenders[0].trace();
            QCOMPARE(film.evaluations, static_cast<double>(trace.back().evaluations));
            QCOMPARE(film.bests.back().cost * (algorithm.findsK ? 1 : 200 * 120), trace.back().cost);
            QCOMPARE_GE(film.frames.size(), 2U);
            QCOMPARE(!film.frames.back().scents.empty(),
                     algorithm.name == "aco" || algorithm.name == "mpaca");
            QVERIFY(!particular.contains(algorithm.name) ||
                    std::ranges::contains(film.meanings | std::views::values, particular.at(algorithm.name)));
        }
    }

    void aLongRecordingKeepsEvenlySpacedMomentsAndTheLast()
    {
        SearchRecording recording;
        // The second agent's centres lie 3 and 5 from the nearest of the best, in the other order.
        const std::vector<Agent> agents{{.centres = Centres{{0, 0}, {50, 0}}, .cost = 1, .id = 1},
                                        {.centres = Centres{{50, 3}, {5, 0}}, .cost = 2, .id = 2}};
        for (int evaluation = 1; evaluation <= 5003; ++evaluation) {
            recording.addPopulation(evaluation, agents);
        }
        const std::vector<Moment>& moments = recording.moments();
        QCOMPARE_LE(moments.size(), SearchRecording::maxMoments);
        QCOMPARE(moments.back().evaluations, 5003);
        QCOMPARE(moments.back().diversity, 4.0);
        for (std::size_t index = 0; index + 1 < moments.size(); ++index) {
            QCOMPARE(moments[index].evaluations, static_cast<std::int64_t>(1 + 16 * index));
        }
    }

    void neverRanksDifferentProblemsByError()
    {
        const Comparison comparison =
            compared({{.k = 3}, {.k = 6}, {.k = 6, .features = {ColorSpace::Oklab}}});
        QCOMPARE(comparison.contenders[2].title, "Swap, k = 6, oklab");
        QVERIFY(verdictOf(comparison).contains("cannot be ranked"));
        for (std::size_t index = 0; index < 3; ++index) {
            QVERIFY(standingOf(comparison, index).empty());
            QVERIFY(!std::ranges::find(measures(), "sse", &Measure::key)->isBest(comparison, index));
        }
        QCOMPARE(convergenceChart(comparison, {}).contenders, (std::vector<std::size_t>{0, 1}));
    }

    void neverMixesKindsOfCostOnOneAxis()
    {
        Comparison comparison = compared({{"swap"},
                                          {.algorithm = "api", .budget = 50},
                                          {.algorithm = "acde", .budget = 50, .parameters = {{"index", 2}}},
                                          {.algorithm = "gcuk", .budget = 50}});
        comparison.selected = 1;
        const ConvergenceChart curves = convergenceChart(comparison, {});
        QCOMPARE(curves.contenders, (std::vector<std::size_t>{1, 3}));
        QCOMPARE(curves.chart.y.label, "Best 1 / CH");
    }

    void likeClassesGetTheSameColor()
    {
        Comparison comparison{data_,
                              {{.classes = classRow({1, 1, 2, 3})}, {.classes = classRow({3, 3, 1, 2})}}};
        comparison.update();
        QCOMPARE(comparison.palette(1, View::Distinct),
                 (std::vector{distinctColor(1), distinctColor(2), distinctColor(0)}));
    }

    void quotesForTheShell() { QCOMPARE(shellLine({"a-b", "it's $HOME", ""}), R"(a-b 'it'\''s $HOME' '')"); }
};

QTEST_GUILESS_MAIN(ComparisonTest)
#include "comparison_test.moc"
