#include "core/engine/base/errors.h"
#include "core/workflows/study/report.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/statistics.h"
#include "core/workflows/study/study_runner.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <random>
#include <tbb/global_control.h>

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

} // namespace

/// The expected p-values are those of SciPy 1.10's `mannwhitneyu` and `friedmanchisquare`.
class StudyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        QCOMPARE(tied.p, 0.033064230545121684);
        QCOMPARE(tied.superiority, 24.5 / 110);
        Values first(12);
        Values second(15);
        std::iota(first.begin(), first.end(), 0);
        std::iota(second.begin(), second.end(), 4.5);
        QCOMPARE(mannWhitney(first, second).p, 0.002691893813139203);
        QCOMPARE(mannWhitney(Values{1, 2, 3}, Values{1, 2, 3}).p, 1.0);
        QCOMPARE(mannWhitney(Values(30, 5), Values(30, 5)).p, 1.0);
    }

    void friedmanAgreesWithSciPy()
    {
        const Friedman test =
            friedman({{1, 2, 3, 4}, {2, 1, 4, 3}, {1, 1, 3, 2}, {1, 3, 3, 3}, {2, 2, 2, 2}, {1, 2, 4, 3}});
        QCOMPARE(test.statistic, 11.666666666666666);
        QCOMPARE(test.p, 0.008616778497902074);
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
        const RunsCsv csv(study);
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
