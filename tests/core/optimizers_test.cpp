#include "core/engine/features/summary.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/optimizers/random.h"
#include "core/engine/optimizers/validity_index.h"
#include "core/engine/table/table_data.h"
#include "core/workflows/comparison/comparison.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

/// What the optimizers reach, against published and known figures.
class OptimizersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reachesTheKnownOptimaAsOftenAsExpected_data()
    {
        QTest::addColumn<QList<double>>("shares"); // On Iris, Wine and Haberman.
        QTest::newRow("kmeans") << QList{0.41, 0.78, 0.19};
        QTest::newRow("aco") << QList{0.84, 1.0, 0.9};
        QTest::newRow("firefly") << QList{0.97, 1.0, 1.0};
        for (const char* name : {"cuckoo", "bat"}) {
            QTest::newRow(name) << QList{1.0, 1.0, 1.0};
        }
    }

    void reachesTheKnownOptimaAsOftenAsExpected()
    {
        QFETCH(QList<double>, shares);
        constexpr int runs = 100;
        for (const auto& [name, k, optimum] :
             {std::tuple("iris", 3, 78.9408), {"wine", 3, 2370689.6868}, {"haberman", 2, 30507.0208}}) {
            const auto data = dataset(name);
            Clusters settings{QTest::currentDataTag(), k};
            if (settings.algorithm == "kmeans") {
                settings.parameters["init"] = 1;
            }
            double reached = 0;
            for (settings.seed = 1; settings.seed <= runs; ++settings.seed) {
                reached += std::abs(runClusters(*data, settings).partition.sse() / optimum - 1) < 1e-5
                               ? 1.0 / runs
                               : 0;
            }
            const double expected = shares.takeFirst();
            QCOMPARE_LE(std::abs(reached - expected),
                        0.021 + 3 * std::sqrt(expected * (1 - expected) / runs));
        }
    }

    void swapReachesTheKnownOptima()
    {
        for (const auto& [name, k, optimum] : {std::tuple("libras", 15, 307.3423),
                                               {"glass", 6, 336.0605},
                                               {"synthetic-control", 6, 943960.5756}}) {
            QCOMPARE_LT(runClusters(*dataset(name), {.k = k, .budget = 25'000}).partition.sse(),
                        1.001 * optimum);
        }
    }

    void indicesMatchAWorkedExample()
    {
        const Summary summary{PointSet(1, std::vector<float>{0, 1, 2, 10, 12}, {1, 1, 1, 1, 1})};
        const ClusterStatistics partition{{0, 0, 0, 1, 1}, Centres{{1}, {11}}, Eigen::Array2d(3, 2), 4};
        for (const auto& [index, cost] : {std::pair(Index::Cs, 0.183333),
                                          {Index::CalinskiHarabasz, 1.0 / 90},
                                          {Index::DaviesBouldin, 0.166667},
                                          {Index::Silhouette, 1 - 0.919192}}) {
            QCOMPARE_LT(std::abs(ValidityIndex(index, summary).cost(partition) - cost), 1e-6);
        }
        QCOMPARE(fMeasure(overlapOf(classRow({1, 2, 2}), classRow({1, 2, 3}))), 7.0 / 9);
    }

    void findsK_data()
    {
        QTest::addColumn<QString>("algorithm");
        for (const char* name : {"swap", "api", "obapi", "acde", "dcpso", "gcuk"}) {
            QTest::newRow(name) << name;
        }
    }

    void findsK()
    {
        QFETCH(const QString, algorithm);
        const Clusters settings = Clusters{algorithm.toStdString()}.withAutomaticK();
        QCOMPARE(runClusters(*dataset("iris"), settings).partition.k(), 3);
        QCOMPARE(runClusters(*dataset("wine", true), settings).partition.k(), 3);
        QCOMPARE(runClusters(*dataset("breast-cancer"), settings).partition.k(), 2);
        for (const int k : {2, 4, 11}) {
            QCOMPARE(runClusters(PhotoData(mosaic(k, 1)), settings).partition.k(), k);
        }
    }

    void aLongSweepFindsManyClusters()
    {
        Random random(1);
        Table grid{{"x", "y"}, {}};
        for (int row = 0; row < 36 * 20; ++row) {
            grid.values.insert(grid.values.end(),
                               {10 * (row % 6) + random.normal(), 10 * (row / 6 % 6) + random.normal()});
        }
        QCOMPARE(runClusters(TableData(grid), {.k = 2, .maxK = 60}).partition.k(), 36);
    }

    void doesNotGiveEachRowOfAShortTableAClass()
    {
        const TableData table({{"x"}, {0, 1, 2, 3, 50, 51, 52, 53, 90, 91, 92, 93}});
        QCOMPARE(runClusters(table, Clusters().withAutomaticK()).partition.k(), 3);
    }

    void saysWhenThereIsNoValidSplit()
    {
        Clusters settings = colorOnly(2, "obapi").withAutomaticK();
        settings.budget = 200;
        const PhotoData specks(drawn(100, 100, [](int x, int y) {
            return Color{static_cast<std::uint8_t>(y == 0 && x < 5 ? 50 * x : 255)};
        }));
        QVERIFY(runClusters(specks, settings).notice.starts_with("The search found no valid split"));
    }

    void mpacaNeedsItsPheromone()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("It takes over a minute under the sanitizers, and other tests run the same code.");
#endif
        for (const auto& [name, least] : {std::pair("iris", 0.83), {"wine", 0.86}}) {
            const auto data = dataset(name);
            const auto meanF = [&](const ParameterValues& parameters) {
                double sum = 0;
                for (int seed = 1; seed <= 20; ++seed) {
                    Clusters settings{.algorithm = "mpaca", .k = 3, .seed = seed};
                    settings.parameters = parameters;
                    sum += scoresOf(runClusters(*data, settings), data->truth())->fMeasure;
                }
                return sum / 20;
            };
            const double with = meanF({});
            const double without = meanF({{"pheromone", 0}});
            QCOMPARE_GE(with, least);
            QCOMPARE_LE(without, with - 0.12);
        }
    }

    void aHugeCellLeavesTheRestAsItWas()
    {
        for (const std::vector<double>& huge : {std::vector{1e10}, {-3.4e38}, {1e99}, {1e20, -3.4e38}}) {
            for (const bool first : {false, true}) {
                Table table{dataset("iris")->table().features, dataset("iris")->table().values};
                for (const double cell : huge) {
                    table.values.insert(first ? table.values.begin() : table.values.end(), {cell, 3, 3, 1});
                }
                const TableData data(table);
                const Run run = runClusters(data, {.k = 3 + static_cast<int>(huge.size())});
                QCOMPARE_LT(std::abs(run.partition.sse() - 78.9408), 0.01);
                QCOMPARE_LT(std::abs(run.trace().back().cost - run.partition.sse()), 0.01);
                QVERIFY(runClusters(data, Clusters().withAutomaticK())
                            .notice.ends_with("Calinski-Harabasz score."));
            }
        }
    }

    void aLongTableKeepsItsFewFarRows()
    {
        Random random(1);
        Table table{{"x", "y"}, std::vector<double>(200'000)};
        std::ranges::generate(table.values, [&] { return random.normal(); });
        table.values.insert(table.values.end(), 10, 5000);
        const TableData data(table);
        for (const Clusters& settings :
             {Clusters{.k = 2}, Clusters{"kmeans", 2}, Clusters{.k = 2, .maxK = 3}}) {
            const Partition found = runClusters(data, settings).partition;
            QCOMPARE(found.parts.back().size, 5);
            QCOMPARE_LT(found.sse(), 203'000);
        }
    }

    void aLongSkewedTableEndsNoWorseThanTenRestarts()
    {
        Random random(2);
        Table table{{"x", "y", "z"}, std::vector<double>(150'000)};
        std::ranges::generate(table.values, [&] { return std::exp(2 * random.normal()); });
        const TableData data(table);
        cv::Mat rows;
        cv::Mat(table.values).reshape(1, table.rows()).convertTo(rows, CV_32F);
        for (const int k : {3, 8}) {
            cv::Mat labels;
            const double peer =
                cv::kmeans(rows, k, labels, {cv::TermCriteria::COUNT, 30, 0}, 10, cv::KMEANS_PP_CENTERS);
            QCOMPARE_LT(runClusters(data, {.k = k}).partition.sse(), peer * (1 + 1e-4));
        }
    }

    void aTableMayHaveAnyOffsetAndUnit()
    {
        const auto iris = dataset("iris");
        const Partition plain = runClusters(*iris, {.k = 3}).partition;
        for (const auto& [offset, unit] : {std::pair(1.7e9, 1.0), {0, 1e60}, {0, 1e-60}}) {
            Table table = iris->table();
            std::ranges::for_each(table.values, [&](double& value) { value = offset + unit * value; });
            QVERIFY(sameLabels(runClusters(TableData(table), {.k = 3}).partition, plain));
        }
    }
};

QTEST_GUILESS_MAIN(OptimizersTest)
#include "optimizers_test.moc"
