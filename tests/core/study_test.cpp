#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/workflows/study/report.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/statistics.h"
#include "core/workflows/study/study_runner.h"
#include "tests/support/fixtures.h"

#include <QRegularExpression>
#include <QString>
#include <QTest>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <tbb/global_control.h>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

using Values = std::vector<double>;

Study studyOf(const std::vector<Clusters>& entrants, int runs)
{
    return Study{
        .inputs = {sourceFile("datasets/glass.csv").toStdString()}, .entrants = entrants, .runs = runs}
        .completed();
}

StudyResults resultsOf(const Study& study)
{
    StudyResults results;
    runStudy(study, results);
    return results;
}

/// A report on made-up runs: `mseOf` is given the entrant and the number of its seed.
Report madeUpReport(Study study, const std::function<double(std::size_t, int)>& mseOf)
{
    study = study.completed();
    StudyResults results;
    for (std::size_t run = 0; run < study.runCount(); ++run) {
        const double mse = mseOf(study.entrantOf(run), study.seedOf(run));
        results.records[run] = {{{"k", 3}, {"mse", mse}, {"evaluations", 500}}, {{100, mse}}};
    }
    return reportOf(study, results);
}

QString verdictIn(const Report& report)
{
    return report.sections.at(0).paragraphs.at(0).c_str();
}

} // namespace

/// The expected p-values are those of SciPy 1.10's `mannwhitneyu`, `friedmanchisquare` and
/// `permutation_test`.
class StudyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCriticalDifferenceIsThatOfDemsarsTable()
    {
        for (const auto& [treatments, q] : {std::pair(2, 1.960), {5, 2.728}, {10, 3.164}}) {
            QCOMPARE_LT(std::abs(nemenyiDifference(treatments, 14) /
                                     std::sqrt(treatments * (treatments + 1) / (6.0 * 14)) -
                                 q),
                        1e-3);
        }
    }

    void aReportRanksAcrossInputsAndNamesItsMethods()
    {
        Study study{.inputs = {},
                    .entrants = {{"swap"}, {"kmeans"}, {.algorithm = "pso", .parameters = {{"preset", 1}}}},
                    .runs = 8};
        study.inputs.assign(6, "photo.png");
        const Report report = madeUpReport(
            study, [](std::size_t entrant, int seed) { return seed + (entrant == 2 ? 100 : 10); });
        const ReportSection& overall = report.sections.front();
        QCOMPARE(join(overall.tables.back().rows.at(1), ", "), "Swap, -, 0 / 6 / 0, 6 / 0 / 0, 6 / 6 / 0");
        // The mean ranks are 1.5, 1.5 and 3, and the critical difference is 1.35: one bar, over the first
        // two.
        const Series& bars = overall.charts.back().series.back();
        QCOMPARE(bars.x.size(), 2U);
        QCOMPARE(std::midpoint(bars.x[0], bars.x[1]), 1.5);
        // The lowest cost is 11. One run of eight gets within 1% of it after 100 evaluations; the rest spend
        // 500.
        QCOMPARE(join(report.sections.at(1).tables.at(2).rows.at(1), ", "),
                 "Swap, 1600 (2), 3600 (1), 3600 (1), 3600 (1)");
        QCOMPARE(report.methods.at(2).parameters,
                 "preset=paper, population=10, iterations until the budget is spent, inertia=0.72, "
                 "cognitive=1.49, social=1.49, guided=off, early-stop=off, polish=off");
        for (const Algorithm& algorithm : algorithms()) {
            QVERIFY(!algorithm.source.references.empty() && !algorithm.source.departures.empty());
        }
    }

    void describesASample()
    {
        const Sample sample({7, 1, 3, 5});
        QCOMPARE(sample.mean(), 4.0);
        QCOMPARE(sample.median(), 4.0);
        QCOMPARE(sample.quantile(0.25), 2.5);
        QCOMPARE(sample.deviation(), std::sqrt(20.0 / 3));
    }

    void mannWhitneyAgreesWithSciPy()
    {
        const MannWhitney exact = mannWhitney(Values{1, 4, 2, 5, 3}, Values{6, 9, 3.5, 8, 7, 10});
        QCOMPARE(exact.p, 0.017316017316017316);
        QCOMPARE(exact.superiority, 2.0 / 30);
        const MannWhitney tied =
            mannWhitney(Values{1, 2, 2, 3, 3, 3, 4, 7, 7, 9}, Values{2, 3, 4, 4, 7, 8, 9, 9, 10, 12, 12});
        QCOMPARE(tied.p, 0.029287018451105137);
        QCOMPARE(tied.superiority, 24.5 / 110);
        Values first(12);
        Values second(15);
        std::ranges::iota(first, 0);
        std::ranges::generate(second, [next = 4.5]() mutable { return next++; });
        QCOMPARE(mannWhitney(first, second).p, 0.001739429562824367);
        first.resize(30);
        second.resize(30);
        std::ranges::iota(first, 0);
        std::ranges::generate(second, [next = 4.5]() mutable { return next++; });
        QCOMPARE(mannWhitney(first, second).p, 0.06567125768912659);

        // Five bad runs of thirty: the normal approximation would give 0.02.
        std::fill(second.begin(), second.end() - 5, 0);
        QCOMPARE(mannWhitney(Values(30, 0), second).p, 0.052185548617305975);
        QCOMPARE(mannWhitney(Values{1, 2, 3}, Values{1, 2, 3}).p, 1.0);
        QCOMPARE(mannWhitney(Values(30, 5), Values(30, 5)).p, 1.0);
    }

    void friedmanAgreesWithSciPy()
    {
        const Friedman test =
            friedman({{1, 2, 3, 4}, {2, 1, 4, 3}, {1, 1, 3, 2}, {1, 3, 3, 3}, {2, 2, 2, 2}, {1, 2, 4, 3}});
        QCOMPARE(test.statistic, 11.666666666666666);
        QCOMPARE(friedman({{1, 2, 3, 4}, {2, 1, 4, 3}, {1, 1, 3, 2}, {1, 3, 3, 3}}).p, 1.0 / 72);
        QCOMPARE(friedman({{1, 2}, {1, 2}, {1, 2}, {1, 2}}).p, 0.125);
        QCOMPARE_LT(std::abs(friedman(std::vector(16, Values{1, 2})).p - 2.0 / 65536), 2e-4);
        QCOMPARE(signTest(4, 0), 0.125);
        QCOMPARE(signTest(0, 0), 1.0);
        QCOMPARE(test.meanRanks.front(), 1.5);
        QCOMPARE(friedman({{2, 2, 2}, {5, 5, 5}}).p, 1.0);
    }

    void holmStepsDown()
    {
        QCOMPARE(holm({0.25, 0.03125, 0.09375, 0.0625}), (Values{0.25, 0.125, 0.1875, 0.1875}));
    }

    void sensitivityIndexMatchesTheThesis() { QCOMPARE(sensitivityIndex(0.42, 0.84, 0.77), 0.245); }

    void aRunIsThatOfSegmentOnAnyNumberOfThreads()
    {
        const Study study = studyOf({{"kmeans"}, {"bat"}}, 6);
        const StudyResults together = resultsOf(study);
        const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
        for (const auto& [run, record] : resultsOf(study).records) {
            QVERIFY(record.trace == together.records.at(run).trace);
        }
        const Run last =
            runClusters(*dataset("glass"), {.algorithm = "bat", .k = 6, .seed = 6, .budget = 500});
        QVERIFY(together.records.at(11).values.at("sse") == last.partition.sse());
    }

    void saysWhoWinsAndWhenNobodyDoes()
    {
        const auto verdict = [](const Study& study) {
            return QString(reportOf(study, resultsOf(study)).sections.at(0).paragraphs.at(0).c_str());
        };
        QVERIFY(
            verdict(studyOf({{"kmeans"}, {"swap"}}, 12))
                .startsWith(
                    "Swap has the best median MSE, and is clearly better than K-means (p < 0.001, large"));
        QVERIFY(verdict(studyOf({{"kmeans"}, {"kmeans"}}, 12)).startsWith("There is no clear difference"));
    }

    void needsEnoughInputsForAClearWinAcrossThem()
    {
        const auto reportOn = [](int inputs, const std::vector<std::string>& ks) {
            Study study{.inputs = {}, .entrants = {{"swap"}, {"bat"}}, .ks = ks, .runs = 3};
            for (int input = 0; input < inputs; ++input) {
                study.inputs.emplace_back(std::to_string(input) + ".csv");
            }
            return madeUpReport(study, [](std::size_t entrant, int) { return 1 + entrant; });
        };
        const std::vector<std::string> manyKs{"2", "3", "4", "5", "6", "7", "8"};
        QVERIFY(verdictIn(reportOn(4, {"3"})).startsWith("There is no clear difference"));
        QCOMPARE(reportOn(4, manyKs).sections.at(0).tables.at(0).rows.at(2).back(), rounded(0.125, 2));
        QCOMPARE(reportOn(1, manyKs).sections.at(0).title, "0.csv, k = 2");
        QCOMPARE(verdictIn(reportOn(6, {"3"})),
                 "Swap has the best mean rank, and is clearly better than C-Bat.");
    }

    void namesAllWhoShareTheBestMedian()
    {
        const Study study{.inputs = {"a.csv"}, .entrants = {{"swap"}, {"bat"}, {"aco"}}};
        QCOMPARE(verdictIn(madeUpReport(study, [](std::size_t, int) { return 5; })),
                 "There is no clear difference. Swap, C-Bat and C-ACO share the best median MSE.");
        const Report report = madeUpReport(
            study, [](std::size_t entrant, int seed) { return entrant == 2 && seed <= 10 ? 6 : 5; });
        QCOMPARE(verdictIn(report).remove(QRegularExpression(R"( \(.*\))")),
                 "Swap, C-Bat and C-ACO share the best median MSE. Run for run, Swap does better than C-ACO. "
                 "There is "
                 "no clear difference between Swap and C-Bat.");

        // Twenty runs got there in 100 evaluations, and ten spent 500 in vain.
        const auto& rows = report.sections.at(0).tables.at(0).rows;
        QCOMPARE(rows.at(0).at(9), "Evals to target");
        QCOMPARE(rows.at(1).at(9), "100");
        QCOMPARE(rows.at(3).at(9), "350");
    }

    void neverRanksByErrorWhenKVaries()
    {
        Study study = studyOf({{.algorithm = "swap", .budget = 60}, {"gcuk"}}, 2);
        study.ks = {"2..5"};
        study.measure = "sse";
        QCOMPARE(reportOf(study, resultsOf(study)).sections.at(0).tables.at(0).title, "Summary of CH");
    }

    void ranksParametersByTheirEffect()
    {
        Study study = studyOf({{"kmeans"}}, 8);
        study.varyEach({"steps", "starts"});
        QCOMPARE(study.entrants.size(), 4U);
        const auto rows = reportOf(study, resultsOf(study)).sections.at(0).tables.at(0).rows;
        QCOMPARE(rows.at(1).front(), "starts");
        const auto number = [&](std::size_t column) { return QString(rows[1][column].c_str()).toDouble(); };
        QCOMPARE_LT(std::abs(number(7) - sensitivityIndex(number(2), number(4), number(6))), 0.01);
    }

    void runsSurviveTheFileOrAreRefused()
    {
        const Study study = studyOf({{"kmeans"}}, 3);
        StudyResults results = resultsOf(study);
        std::ranges::for_each(results.records, [](auto& entry) { entry.second.inputHash = "abc"; });
        const RunsCsv csv(study, "/");
        const std::string text = csv.whole(results);
        QCOMPARE(csv.whole(csv.parse(text)), text);
        QCOMPARE(csv.parse(text.substr(0, text.size() - 2)).records.size(), 2U);

        std::mt19937 random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; ++trial) {
            std::string mangled = text;
            mangled.replace(random() % text.size(), random() % 30, 1, ",\n\":x9 "[random() % 7]);
            try {
                QVERIFY(!reportOf(study, csv.parse(mangled)).title.empty());
            } catch (const Refusal&) {
                ++refused;
            }
        }
        QVERIFY(refused > 100);
    }
};

QTEST_GUILESS_MAIN(StudyTest)
#include "study_test.moc"
