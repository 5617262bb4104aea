#include "core/engine/base/errors.h"
#include "core/workflows/comparison/measures.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <algorithm>
#include <cmath>
#include <memory>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr Color black{0, 0, 0};
constexpr Color red{200, 30, 40};
constexpr Color pale{230, 225, 200};

void checkSound(const Run& run, const Photo& photo)
{
    const Partition& result = run.partition;
    std::vector<std::int64_t> counts(result.k() + 1);
    for (const ClassId label : result.labels.all()) {
        ++counts.at(label);
    }
    double shares = 0;
    for (int j = 0; j < result.k(); ++j) {
        QCOMPARE(result.parts[j].size, counts[j + 1]);
        QVERIFY(counts[j + 1] > 0);
        shares += result.share(result.parts[j]);
    }
    QCOMPARE(shares, 1.0);
    QCOMPARE(result.size(), photo.countedPixels());
    QVERIFY(std::ranges::is_sorted(result.colors(), {}, [](Color color) { return luminance(color); }));
    QVERIFY(std::ranges::is_sorted(run.search()->clustering.trace, std::greater(), &TracePoint::cost));
    QVERIFY(std::ranges::is_sorted(run.search()->clustering.trace, {}, &TracePoint::evaluations));
    const Contender contender{run.settings, std::make_shared<Run>(run)};
    const auto figure = [&](const char* key) {
        return std::ranges::find(measures(), key, &Measure::key)->valueOf(contender).value_or(-1);
    };
    QCOMPARE(figure("k"), result.k());
    QCOMPARE(figure("mse") * static_cast<double>(photo.countedPixels()), figure("sse"));
    QVERIFY(figure("intra") >= 0 && figure("intra") <= std::sqrt(figure("mse")) * (1 + 1e-6));
    QCOMPARE(figure("inter") > 0, result.k() > 1);
    QCOMPARE(figure("davies_bouldin") >= 0, result.k() > 1);
}

} // namespace

/// What every algorithm of the registry must do.
class SegmentationTest : public QObject {
    Q_OBJECT

private:
    std::string algorithm_;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("algorithm");
        for (const Algorithm& algorithm : algorithms()) {
            QTest::newRow(algorithm.name.c_str()) << QString(algorithm.name.c_str());
        }
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, algorithm);
        algorithm_ = algorithm.toStdString();
    }

    void givesExactlyKClassesWithinItsBudget()
    {
        const PhotoData data(landscape(150, 90, 3, [](int x, int y) { return x + y < 30 ? 0 : 255; }));
        int seed = 0;
        for (const auto& [k, budget] : {std::pair(1, 9), {2, 1}, {5, 37}, {12, 120}, {255, 3}}) {
            const Clusters settings{algorithm_, k, {static_cast<ColorSpace>(seed % 3)}, seed, budget};
            ++seed;
            const Run run = runClusters(data, settings);
            QCOMPARE(run.partition.k(), k);
            QCOMPARE_LE(run.search()->clustering.evaluations(), budget);
            QVERIFY(run.notice.empty());
            checkSound(run, data.photo());
        }
    }

    void repeatsOnAnyNumberOfThreads()
    {
        const Clusters settings{.algorithm = algorithm_, .k = 7, .seed = 5, .budget = 150};
        const Run alone = runOnThreads(1, landscape(640, 480), {settings});
        const Run crowded = runOnThreads(5, landscape(640, 480), {settings});
        QVERIFY(sameLabels(alone.partition, crowded.partition));
        QVERIFY(alone.partition.sse() == crowded.partition.sse());
    }

    void cancelsAndStopsAtOnce()
    {
        const PhotoData data(landscape(100, 80));
        const Clusters endless{.algorithm = algorithm_, .budget = 1'000'000'000};
        std::stop_source source;
        int reports = 0;
        const auto interrupt = [&](const Progress&) {
            ++reports;
            source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, runClusters(data, endless, {.cancel = source.get_token(), .onProgress = interrupt}));
        QCOMPARE(reports, 1);

        source = {};
        const Run stopped = runClusters(data, endless, {.stop = source.get_token(), .onProgress = interrupt});
        QVERIFY(stopped.search()->clustering.stopped);
        QCOMPARE(stopped.partition.k(), endless.k);
        QCOMPARE_LE(stopped.search()->clustering.evaluations(), 100);
    }

    void worksAtBothEndsOfEveryParameter()
    {
        const PhotoData data(landscape(12, 9));
        for (const Parameter& parameter : algorithmNamed(algorithm_).parameters) {
            Clusters settings{.algorithm = algorithm_, .k = 3, .budget = 120};
            for (const double value : {parameter.lowest, parameter.highest}) {
                settings.parameters[parameter.name] = value;
                checkSound(runClusters(data, settings), data.photo());
            }
            settings.parameters[parameter.name] = parameter.highest + 1;
            QVERIFY(failureOf([&] { runClusters(data, settings); }).contains(parameter.name.c_str()));
        }
    }

    void givesOnlyTheClassesThatExist()
    {
        const auto check = [&](Photo photo, int k, const std::vector<Color>& colors) {
            const PhotoData data(std::move(photo));
            const Run run = runClusters(data, colorOnly(k, algorithm_));
            QCOMPARE(run.partition.colors(), colors);
            QCOMPARE(run.partition.sse(), 0.0);
            QVERIFY(!run.notice.empty());
            checkSound(run, data.photo());
        };
        check(drawn(64, 48, [](int, int) { return black; }), 3, {black});
        check(drawn(64, 48, [](int x, int) { return x < 9 ? pale : red; }), 7, {red, pale});
        check(drawn(1, 1, [](int, int) { return red; }), 2, {red});
    }

    void findsAColorThatSamplingMisses()
    {
        const Color almostRed{200, 30, 41};
        const PhotoData data(drawn(1800, 1200, [&](int x, int y) {
            if (x == 1001 && (y == 7 || y == 900)) {
                return y == 7 ? black : almostRed;
            }
            return x < 600 ? red : pale;
        }));
        for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Lab}) {
            Clusters settings = colorOnly(4, algorithm_);
            settings.features.colorSpace = space;
            const Run run = runClusters(data, settings);
            QCOMPARE(run.partition.colors(), (std::vector{black, red, almostRed, pale}));
            QCOMPARE(run.partition.sse(), 0.0);
        }
    }

    void leavesTransparentPixelsOut()
    {
        const auto inside = [](int x, int y) { return std::hypot(x - 50, y - 40) < 25; };
        const PhotoData data(drawn(
            100, 80, [&](int x, int y) { return inside(x, y) ? pale : black; },
            [&](int x, int y) { return inside(x, y) ? 255 : 0; }));
        const Run run = runClusters(data, {algorithm_, 3, {.positionWeight = 0.25}});
        QCOMPARE(run.partition.colors(), std::vector(3, pale));
        QCOMPARE(run.partition.labels.at(0, 0), 0);
        checkSound(run, data.photo());
    }

    void numbersStripesAlikeUnderTenSeeds()
    {
        const std::array colors{pale, pale, pale, pale, pale, black, black, black, red, red};
        const PhotoData data(drawn(1000, 300, [&](int x, int) { return colors[x / 100]; }));
        Clusters settings = colorOnly(3, algorithm_);
        for (settings.seed = 1; settings.seed <= 10; ++settings.seed) {
            const Partition result = runClusters(data, settings).partition;
            QCOMPARE(result.colors(), (std::vector{black, red, pale}));
            QCOMPARE(result.share(result.parts[0]), 0.3);
            QCOMPARE(result.share(result.parts[1]), 0.2);
            QCOMPARE(result.share(result.parts[2]), 0.5);
        }
    }

    void sumsAHugeFlatPhotoExactly()
    {
        constexpr Color odd{201, 77, 253};
        static const PhotoData data(drawn(6000, 4500, [&](int, int) { return odd; }));
        const Partition result = runClusters(data, colorOnly(1, algorithm_)).partition;
        QCOMPARE(result.colors(), std::vector{odd});
        QCOMPARE(result.size(), 27'000'000);
        QCOMPARE(result.sse(), 0.0);
        QVERIFY(!result.inter());
    }
};

QTEST_GUILESS_MAIN(SegmentationTest)
#include "segmentation_test.moc"
