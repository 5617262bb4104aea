#include "core/engine/metrics/assignment_problem.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/metrics/validity.h"
#include "core/workflows/comparison/charts.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/comparison/verdict.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <algorithm>
#include <memory>
#include <random>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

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
