#include "core/engine/classes/scale.h"
#include "core/engine/image/band_sums.h"
#include "core/engine/kernels/label_pixels.h"
#include "core/engine/optimizers/random.h"
#include "core/engine/partition/photo_data.h"
#include "core/formats/images/mask_reader.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"

#include <QByteArray>
#include <QObject>
#include <QString>
#include <QTemporaryDir>
#include <QTest>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

template <typename Sample>
Bands bandsOf(int count, int width, int height, const std::function<double(int band, int x, int y)>& value)
{
    Bands bands;
    for (int band = 0; band < count; ++band) {
        Raster<Sample> plane(width, height);
        for (int index = 0; index < width * height; ++index) {
            plane.pixels()[index] = static_cast<Sample>(value(band, index % width, index / width));
        }
        bands.planes.emplace_back(std::move(plane));
    }
    return bands;
}

std::vector<int> percentsOf(const Run& run)
{
    std::vector<int> percents(run.partition.k());
    std::ranges::transform(run.partition.parts, percents.begin(),
                           [&](const Part& part) { return std::lround(100 * run.partition.share(part)); });
    return percents;
}

} // namespace

class BandsTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    QString file_ = folder_.filePath("a.tif");

    Image read(int page = 0) const { return readImage(file_.toStdString(), {page}); }

private Q_SLOTS:
    void readsEverySampleOfEveryLayout()
    {
        for (const auto& [format, bits, offset] : {std::tuple('u', 8, 0.0),
                                                   {'u', 12, 3000},
                                                   {'u', 16, 65'000},
                                                   {'u', 32, 4e9},
                                                   {'i', 8, -100},
                                                   {'i', 16, -30'000},
                                                   {'i', 32, -2e9},
                                                   {'f', 16, -50.5},
                                                   {'f', 32, 0.25},
                                                   {'f', 64, 0.5}}) {
            for (int layout = 0; layout < 4; ++layout) {
                const auto value = [start = offset](int band, int x, int y) {
                    return start + (x + 3 * y + 17 * band) % 200;
                };
                TiffFixture{.width = 77,
                            .samples = 5,
                            .bits = bits,
                            .format = format,
                            .separatePlanes = layout % 2 == 1,
                            .tileSide = layout / 2 * 32}
                    .write(file_, value);
                const Image image = read();
                QCOMPARE(image.bands()->count(), 5);
                for (int index = 0; index < 77 * 270 * 5; ++index) {
                    const auto [band, x, y] = std::array{index % 5, index / 5 % 77, index / 5 / 77};
                    QCOMPARE(image.at(band, x, y), value(band, x, y));
                }
            }
        }
    }

    void turnsBandsUpright()
    {
        TiffFixture{.width = 30, .height = 20, .orientation = 6}.write(
            file_, [](int, int x, int y) { return 100 * y + x; });
        QCOMPARE(read().bands()->width(), 20);
        QCOMPARE(read().at(0, 0, 29), 1929.0);
    }

    void findsTheChannelsOfEachSlice()
    {
        const auto byPage = [](int page, int x, int) { return 100 * page + x % 2; };
        TiffFixture{.pages = 6,
                    .description = "ImageJ=1.54f\nimages=6\nchannels=2\nslices=3\nunit=\\u00B5m\n",
                    .resolution = 4}
            .write(file_, byPage);
        QCOMPARE(read(2).at(1, 0, 0), 500.0);
        QCOMPARE(read(2).facts().notice(), "This is slice 3 of 3; the other 2 are left unread.");
        QCOMPARE(scaleOf({}, read().facts()).scale, (Scale{4, "µm"}));
        QVERIFY(failureOf([&] { read(3); }).contains("no page 4, only 3"));

        const std::string ome =
            R"(<OME><Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeZ="3" SizeT="1" PhysicalSizeX="250" PhysicalSizeXUnit="nm">)"
            R"(<Channel Name="DAPI"/><Channel Name="GFP"/></Pixels></Image></OME>)";
        TiffFixture{.pages = 6, .description = ome}.write(file_, byPage);
        QCOMPARE(read(1).at(1, 0, 0), 400.0);
        QCOMPARE(read().bandNames(), (std::vector<std::string>{"DAPI", "GFP"}));
        QCOMPARE(scaleOf({}, read().facts()).scale, (Scale{4, "µm"}));
    }

    void refusesTooManyBandsAndEveryCut()
    {
        TiffFixture{.width = 4, .height = 4, .samples = 66}.write(file_,
                                                                  [](int band, int, int) { return band; });
        QVERIFY(failureOf([&] { read(); }).contains("66 bands; the limit is 64"));
        for (const char* name : {"five_bands.tif", "channels_imagej.tif", "nodata_mask_page.tif",
                                 "p3_nclx.heic", "maxval_1023.pgm", "dim_8bit.png"}) {
            const QByteArray whole = readAll(instrumentFile(name));
            for (const int tenths : {2, 5, 9}) {
                writeAll(file_, whole.first(whole.size() * tenths / 10));
                const QString message = failureOf([&] { read(); });
                QVERIFY2(message.contains("truncated") || message.contains("cut short"),
                         qPrintable(name + (": " + message)));
            }
        }
    }

    void aJpegWithAHarmlessFlawOpens()
    {
        writeAll(file_, readAll(formatFile("jpeg_orientation_1.jpg")).replace("\xFF\xDB", "ab\xFF\xDB"));
        QCOMPARE(read().develop().width(), 157);
    }

    void takesAMaskOrTruthOfAnyKind()
    {
        const Photo photo = readPhoto(instrumentFile("masks/photo.png").toStdString());
        for (const char* name : {"masks/imagej_inverting_lut.tif", "masks/zero_one_16bit.png"}) {
            const AreaMask mask = readMask(instrumentFile(name).toStdString(), photo);
            const Run run = runClusters(PhotoData(withinAreas(photo, {&mask, 1})), {.k = 2});
            QCOMPARE(run.partition.size(), 5000);
            QCOMPARE(percentsOf(run), (std::vector{60, 40}));
        }
        QCOMPARE(readTruth(instrumentFile("labels_uint32.tif").toStdString(), photo).classCount(), 3);
        TiffFixture{.width = 100, .height = 100, .bits = 32}.write(
            file_, [](int, int x, int) { return x < 10 ? 0 : 4e9 + x % 7; });
        QCOMPARE(readTruth(file_.toStdString(), photo).classCount(), 8);
    }

    void aRangeKeepsTinyObjectsButNotHotPixels()
    {
        const auto rangeWith = [](int side) {
            const Image image(bandsOf<std::uint16_t>(1, 200, 200,
                                                     [side](int, int x, int y) {
                                                         return x >= 50 && x < 50 + side && y >= 50 &&
                                                                        y < 50 + side
                                                                    ? 9000
                                                                    : 5000 + x / 2;
                                                     }),
                              {});
            return image.completed({}).ranges.at(0);
        };
        QVERIFY(rangeWith(1) == (ValueRange{5000, 5099}));
        QVERIFY(rangeWith(2) == (ValueRange{5000, 9000}));
    }

    void anEmptyChannelDoesNotOutweighTheRest()
    {
        Random random(1);
        const Image image(bandsOf<float>(3, 200, 100,
                                         [&](int band, int x, int) {
                                             const int bright = x < 160 ? 400 : 3000;
                                             return 100 + 10 * random.normal() +
                                                    (band > 0 || x < 100 ? 0 : bright);
                                         }),
                          {});
        QCOMPARE(percentsOf(runClusters(PhotoData(image.develop()), {.k = 3})), (std::vector{50, 30, 20}));
    }

    void clustersValuesThatEightBitsWouldJoin()
    {
        const Image image(bandsOf<std::uint16_t>(1, 100, 60,
                                                 [](int, int x, int) {
                                                     const int dim = x < 50 ? 300 : 310;
                                                     return x < 80 ? dim : 65'000;
                                                 }),
                          {});
        QCOMPARE(percentsOf(runClusters(PhotoData(image.develop()), {.k = 3})).size(), 3U);
        QCOMPARE(runClusters(PhotoData(image.develop()), {.k = 7}).partition.sse(), 0.0);
    }

    void labelsAndMeansAgreeWithPlainLoops()
    {
        Random random(2);
        for (const int count : {1, 2, 3, 7, 64}) {
            for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Lab}) {
                const Image image(bandsOf<std::int16_t>(count, 71, 37,
                                                        [&](int band, int x, int y) {
                                                            return 30 * x - band * y + random.below(200);
                                                        }),
                                  {});
                const PhotoData data(image.develop());
                const Run run = runClusters(data, {.k = 5, .features = {space, 0.5}});
                const PixelFeatures features = run.findings->features().colorFeaturesOf(data.photo());
                BandSums plain = BandSums::Zero(6, count + 1);
                double sse = 0;
                for (int index = 0; index < 71 * 37; ++index) {
                    const auto [y, x] = std::div(index, 71);
                    Eigen::ArrayXd values = Eigen::ArrayXd::Ones(count + 1);
                    for (int band = 0; band < count; ++band) {
                        values[band] = image.at(band, x, y);
                    }
                    const auto point =
                        features.pointOf(data.photo().bands()->mapping,
                                         {values.data(), static_cast<std::size_t>(count)}, x, y);
                    const auto distanceTo = [&](const Part& part) {
                        return distanceBetween(std::vector<double>(point.begin(), point.end()), part.centre);
                    };
                    const ClassId label = run.partition.labels.at(x, y);
                    QCOMPARE_LT(distanceTo(run.partition.parts[label - 1]),
                                distanceTo(std::ranges::min(run.partition.parts, {}, distanceTo)) + 1e-3);
                    sse += std::pow(distanceTo(run.partition.parts[label - 1]), 2);
                    plain.row(label) += values;
                }
                QCOMPARE_LT(std::abs(run.partition.sse() / sse - 1), 1e-4);
                QVERIFY((bandSumsOf(*image.bands(), run.partition.labels) == plain).all());
            }
        }
    }

    void regionsWorkOnBandsOfAnySize()
    {
        Random random(3);
        const Image image(bandsOf<float>(5, 900, 501,
                                         [&](int band, int x, int) {
                                             return (x < 450 ? band : 9 - band) + 0.1 * random.normal();
                                         }),
                          {});
        const PhotoData data(image.develop());
        const Run run = segment(data, {regionsOn()});
        QCOMPARE(percentsOf(run), (std::vector{50, 50}));
        QCOMPARE(run.partition.parts.front().centre.size(), 7U);
        QCOMPARE_LT(run.partition.mse(), 400);
        QCOMPARE(data.preview(run.findings->features(), run.partition.centres()).at(800, 9), 2);
    }

    void positionCountsLessAsTheValuesSpreadLess()
    {
        const auto weightOn = [](const Photo& photo, int k) {
            return Clusters{.k = k}.featuresOn(PhotoData(photo)).weight();
        };
        QCOMPARE(weightOn(readPhoto(sourceFile("sample_images/cat.png").toStdString()), 3), 0.25);
        const Photo dim =
            withNoise(drawn(200, 200,
                            [](int x, int) {
                                const int bright = x < 198 ? 25 : 50;
                                return Color{static_cast<std::uint8_t>(x < 176 ? 10 : bright), 9, 9};
                            }),
                      2);
        QCOMPARE_LT(weightOn(dim, 3), 0.1);
        QCOMPARE(percentsOf(runClusters(PhotoData(dim), {.k = 3})), (std::vector{88, 11, 1}));
        QCOMPARE(runClusters(PhotoData(dim), {.k = 3, .features = {.positionWeight = 0.25}})
                     .findings->features()
                     .weight(),
                 0.25);
        for (const auto& [colors, k] : {std::pair(2, 7), {12, 12}, {20, 30}}) {
            const PhotoData drawing(
                drawn(200, 100, [count = colors](int x, int) { return distinctColor(x * count / 200); }));
            const Run run = runClusters(drawing, {.k = k});
            QVERIFY(run.partition.k() == colors && run.partition.sse() == 0);
        }
    }
};

QTEST_GUILESS_MAIN(BandsTest)
#include "bands_test.moc"
