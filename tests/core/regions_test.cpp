#include "core/engine/metrics/overlap.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

Settings regionsAt(double detail)
{
    return {Regions{regionsOn().base, {detail}}};
}

/// A backdrop, a disc, a slanted half-plane, and a box in the disc's colour.
int shapeAt(double x, double y)
{
    if (std::hypot(x - 0.3, y - 0.3) < 0.17) {
        return 1;
    }
    if (x > 0.6 && x < 0.9 && y > 0.1 && y < 0.3) {
        return 2;
    }
    return y > 0.65 - 0.13 * x ? 3 : 0;
}

constexpr std::array<Color, 4> shapeColors{{{200, 210, 230}, {200, 40, 40}, {200, 40, 40}, {60, 130, 50}}};

} // namespace

class RegionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bordersFollowTheEdgesAtFullSize_data()
    {
        QTest::addColumn<int>("width");
        QTest::addColumn<double>("noise");
        QTest::newRow("small") << 300 << 0.0;
        QTest::newRow("small and noisy") << 300 << 8.0;
        QTest::newRow("halved twice") << 1403 << 0.0;
        QTest::newRow("halved twice and noisy") << 1403 << 8.0;
    }

    void bordersFollowTheEdgesAtFullSize()
    {
        QFETCH(const int, width);
        QFETCH(const double, noise);
        auto truth = std::make_shared<LabelMap>(width, width * 3 / 4 + 1);
        const Photo photo = drawn(width, truth->height(), [&](int x, int y) {
            const int shape = shapeAt(1.0 * x / width, 1.0 * y / width);
            truth->row(y)[x] = shape + 1;
            return shapeColors[shape];
        });
        const Run run = segment(PhotoData(noise > 0 ? withNoise(photo, noise) : photo), regionsAt(50));
        QCOMPARE(run.partition.k(), 4);
        const Overlap overlap = overlapOf(run.partition.labels, {truth, std::vector<Color>(4)});
        QCOMPARE_LE(overlap.total * (1 - accuracy(overlap)),
                    noise > 0 ? 100 : 20); // The borders have up to 4,000.
        const Footprint disc =
            run.partition.parts[run.partition.labels.at(width / 3, width / 3) - 1].footprint.value_or(
                Footprint());
        QCOMPARE_LT(std::hypot(disc.place(0) - 0.3 * width, disc.place(1) - 0.3 * width), 0.1);
        QCOMPARE_LE(std::abs(disc.extent(0) - 0.34 * width), 2);
    }

    void aTextureIsOneRegion()
    {
        const auto stripes = [](int x, int y) {
            const int period = x < 150 ? 40'000 : 3;
            return (x / period + y / period) % 2 == 0 ? Color{90, 90, 90} : Color{150, 150, 150};
        };
        const ClassMap map = segment(PhotoData(drawn(300, 200, stripes)), regionsAt(50)).partition.labels;
        QCOMPARE(map.classCount(), 2);
        QVERIFY(map.at(20, 100) != map.at(280, 100));
    }

    void moreDetailOnlySplitsConnectedRegions()
    {
        const PhotoData data(readPhoto(sourceFile("sample_images/coffee.png").toStdString()));
        const Run first = segment(data, regionsAt(0));
        Run coarser = first;
        for (const double detail : {30, 50, 70, 100}) {
            const Run finer = segment(regionsAt(detail).method,
                                      {data, data, {}, {}, {first.findings->search(), first.findings}});
            QCOMPARE(finer.search(), first.search());
            QCOMPARE(first.findings->glimpse(regionsAt(detail))->labels, finer.partition.labels);
            QCOMPARE_GT(finer.partition.k(), coarser.partition.k());
            QCOMPARE(std::ssize(overlapOf(finer.partition.labels, coarser.partition.labels).cells),
                     finer.partition.k());
            QCOMPARE(std::ssize(patchSizes(finer.partition.labels)), finer.partition.k());
            coarser = finer;
        }
        QCOMPARE_GT(coarser.partition.k(), maxClusters);
        checkStatistics(coarser, data.photo());
        QVERIFY(sameLabels(coarser.partition, runOnThreads(5, data.photo(), regionsAt(100)).partition));

        Settings smoothed = regionsAt(100);
        smoothed.cleanup.smoothing = 30;
        const Partition rounded = segment(data, smoothed).partition;
        QCOMPARE(std::ssize(patchSizes(rounded.labels)), rounded.k());

        Settings large = regionsAt(100);
        large.cleanup.minimumArea = 900;
        QCOMPARE_GE(std::ranges::min(patchSizes(segment(data, large).partition.labels)), 900);
        large.cleanup.smoothing = 2;
        QVERIFY(!first.findings->glimpse(large));
    }

    void aFlatPhotoIsOneRegion()
    {
        for (const auto& [width, height] : {std::pair(1, 1), {1, 700}, {700, 1}, {2, 2}, {801, 601}}) {
            Settings settings = regionsAt(100);
            settings.find<Clusters>()->features.positionWeight = 0.25;
            QCOMPARE(segment(PhotoData(drawn(width, height, [](int, int) { return backdrop; })), settings)
                         .partition.k(),
                     1);
        }
    }

    void noDetailCutsUpAFlatArea()
    {
        const PhotoData halves(drawn(600, 400, [](int x, int) { return x < 300 ? lesion : backdrop; }));
        QCOMPARE(segment(halves, regionsAt(100)).partition.k(), 2);
    }

    void whatIsLeftOutStaysSoAndHasNoSay()
    {
        const auto alpha = [](int x, int y) {
            return std::hypot(x - 400, y - 300) < 120 || (x * y) % 101 == 7 ? 0 : 255;
        };
        const Photo photo = landscape(803, 601, 1, alpha);
        const Photo junk = drawn(
            803, 601, [&](int x, int y) { return alpha(x, y) > 0 ? photo.colors().row(y)[x] : lesion; },
            alpha);
        Settings settings = regionsAt(80);
        settings.find<Clusters>()->features = {};
        const Run run = segment(PhotoData(photo), settings);
        checkStatistics(run, photo);
        QVERIFY(sameLabels(run.partition, segment(PhotoData(junk), settings).partition));
        QCOMPARE(segment(PhotoData(drawn(
                             803, 601, [](int, int) { return backdrop; }, alpha)),
                         regionsAt(100))
                     .partition.k(),
                 1);
    }

    void scoresMatchAHandCount()
    {
        const ClassMap ours = classRow({1, 1, 1, 2, 2, 2, 0});
        const std::vector truths{classRow({1, 1, 2, 2, 2, 2, 3}), classRow({2, 2, 2, 1, 1, 1, 1})};
        const Likeness mean = likenessOf(ours, truths);
        QCOMPARE(mean.rand, (10.0 / 15 + 1) / 2);
        QCOMPARE(mean.variation, 0.5); // One bit from the first truth, and none from the second.
        QCOMPARE(mean.covering, ((2 * 2.0 / 3 + 4 * 3.0 / 4) / 6 + 1) / 2);
    }

    void aTruthKeepsEveryValueApart()
    {
        const QTemporaryDir folder;
        const Photo photo = landscape(3, 1);
        const auto read = [&](const QImage& image) {
            image.save(folder.filePath("truth.png"));
            return readTruth(folder.filePath("truth.png").toStdString(), photo).all();
        };
        const std::array<std::uint16_t, 4> deep{0, 1, 0};
        QCOMPARE(read(QImage(reinterpret_cast<const uchar*>(deep.data()), 3, 1, QImage::Format_Grayscale16)),
                 (std::vector<ClassId>{1, 2, 1}));
        const std::array<uchar, 4> indices{0, 1, 2};
        QImage indexed(indices.data(), 3, 1, QImage::Format_Indexed8);
        indexed.setColorTable({0, 0xFF808080, 0xFF808080});
        QCOMPARE(read(indexed), (std::vector<ClassId>{0, 1, 2}));
        QVERIFY(std::isnan(likenessOf(overlapOf(classRow({1, 0}), classRow({0, 1}))).rand));
        QVERIFY(failureOf([&] {
                    read(indexed.copy(0, 0, 2, 1));
                }).endsWith("it is 2 x 1, but the photo is 3 x 1."));
    }
};

QTEST_GUILESS_MAIN(RegionsTest)
#include "regions_test.moc"
