#include "core/engine/classes/scale.h"
#include "core/formats/images/photo_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"

#include <QChar>
#include <QColorSpace>
#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QObject>
#include <QRegularExpression>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>
#include <QVariant>
#include <QVariantList>
#include <QVariantMap>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

/// The command line on images as microscopes, drones, scanners and phones save them.
class InstrumentsTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<QTemporaryDir> folder_;

    /// The cells of one column of areas.csv.
    static QStringList column(const QString& folder, const QString& name)
    {
        QStringList rows =
            QString(readAll(folder + "/areas.csv")).remove(QChar::ByteOrderMark).trimmed().split('\n');
        const auto index = rows.takeFirst().split(',').indexOf(name);
        std::ranges::for_each(rows, [&](QString& row) { row = row.split(',').value(index); });
        return rows;
    }

    static CliResult segment(const QString& name, const QStringList& more)
    {
        return runCli(QStringList{"segment", instrumentFile(name), "-k", "3", "--json"} + more);
    }

private Q_SLOTS:
    void init()
    {
        folder_ = std::make_unique<QTemporaryDir>();
        QDir::setCurrent(folder_->path());
    }

    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    void givesTheRightShares_data()
    {
        QTest::addColumn<QStringList>("fields");
        for (const QString& line :
             QString(readAll(instrumentFile("expected.tsv"))).split('\n', Qt::SkipEmptyParts).mid(1)) {
            QTest::newRow(qPrintable(line.section('\t', 0, 0))) << line.split('\t');
        }
    }

    void givesTheRightShares()
    {
        QFETCH(const QStringList, fields);
        const CliResult result = segment(fields[0], {});
        if (fields[1] == "refuse" || (fields[1] == "either" && result.status != 0)) {
            QCOMPARE(result.status, 1);
            QVERIFY2(result.err.contains(QRegularExpression(
                         fields[1] == "refuse" ? "truncated" : "camera raw|version of libheif")),
                     qPrintable(result.err));
            return;
        }
        QCOMPARE(result.json()["pixels"].toInt(), fields[2].toInt());
        QVariantList classes = result.json()["classes"].toArray().toVariantList();
        std::ranges::sort(classes, std::greater(),
                          [](const QVariant& each) { return each.toMap()["share"].toDouble(); });
        QCOMPARE(classes.size(), 3);
        for (int index = 0; index < 3; ++index) {
            const QVariantMap found = classes[index].toMap();
            QCOMPARE_LE(
                std::abs(100 * found["share"].toDouble() - fields[3].section(' ', index, index).toDouble()),
                1.5);
            if (const auto color = fromHex(fields[4].section(' ', index, index).toStdString())) {
                QCOMPARE_LE(squaredDistance(
                                *color, fromHex(found["color"].toString().toStdString()).value_or(Color())),
                            8 * 8);
            }
        }
    }

    void choosesBandsAndGivesTheirMeans()
    {
        const QJsonObject all = segment("five_bands.tif", {"--save-table", "t.csv"}).json();
        QCOMPARE_LT(std::abs(all["classes"][2]["means"][3].toDouble() - 35'000), 30);
        QVERIFY(readMeasures("t.csv").contains(
            "color,mean_Band 1,mean_Band 2,mean_Band 3,mean_Band 4,mean_Band 5\n"));
        const QJsonObject some = segment("five_bands.tif", {"--bands", "band 4,1-2", "--range", "0..60000",
                                                            "--save-project", "p.swarmseg"})
                                     .json();
        QVERIFY(some["bands"][2]["clustered"] == false && some["bands"][3]["high"] == 60'000);
        QCOMPARE(runCli({"segment", "p.swarmseg", "--json"}).json()["classes"], some["classes"]);
        QVERIFY(segment("five_bands.tif", {"--bands", "6"}).err.contains("no band \"6\". The image has 5"));
        QVERIFY(segment("five_bands.tif", {"--pin", "#102030"}).err.contains("pinned only while"));
        QCOMPARE(
            segment("masks/photo.png", {"--bands", "green"}).json()["classes"][0]["means"].toArray().size(),
            3);
    }

    void aRecipeMeasuresEveryImageAlike()
    {
        TiffFixture().write("bright.tif", [](int, int x, int) { return x < 150 ? 300 : 40'000; });
        for (const char* name : {"14bit_dim.tif", "14bit_dim_hot_pixel.tif"}) {
            QCOMPARE(segment(name, {"--save-recipe", "r.json"}).status, 0);
            for (int time = 0; time < 2; ++time) { // The second is from the journal.
                QCOMPARE(runCli({"apply", "r.json", instrumentFile("14bit_dim.tif"), "bright.tif", "-o",
                                 "out", "--replace"})
                             .status,
                         0);
                QCOMPARE(column("out", "percent"), (QStringList{"50", "30", "20", "50", "0", "50"}));
                QCOMPARE(column("out", "mean_Grey"),
                         (QStringList{"300.00000", "380.00000", "1500.0000", "300.00000", "", "40000.000"}));
                QCOMPARE(column("out", "flag").last(), "far");
            }
        }
    }

    void bandsHaveTheNamesThatGdalGaveThem()
    {
        const QJsonObject bands =
            runCli({"segment", sourceFile("examples/fields.tif"), "--bands", "nir", "--json"}).json();
        QCOMPARE(bands["bands"][3]["name"], "Red edge");
        QVERIFY(bands["bands"][3]["clustered"] == false && bands["bands"][4]["clustered"] == true);
    }

    void aRecipeRefusesOtherBands()
    {
        QCOMPARE(runCli({"fit", instrumentFile("five_bands.tif"), instrumentFile("five_bands_alpha.tif"),
                         "-k", "3", "-o", "five.json"})
                     .status,
                 0);
        const auto errorOn = [](const QString& recipe, const QString& name) {
            return runCli({"segment", instrumentFile(name), "--recipe", recipe}).err;
        };
        QCOMPARE(errorOn("five.json", "five_bands_alpha.tif"), "");
        QVERIFY(errorOn("five.json", "channels.ome.tif")
                    .contains("it has 3 bands (Band 1, Band 2, Band 3), but the recipe was made on 5 bands"));
        QVERIFY(errorOn("five.json", "index_float.tif")
                    .contains("its values are floating-point, but the recipe was made on 16-bit"));
        QVERIFY(errorOn(sourceFile("tests/data/released/0.1.0/plain.json"), "five_bands.tif")
                    .contains("made on an ordinary photo"));
    }

    void aRecipeOfTheFirstReleaseGivesTheSameAreasOnDeepPhotos()
    {
        const QDir released(sourceFile("tests/data/released/0.1.0"));
        const QStringList photos{formatFile("tiff_grey16_12bit_values.tif"), formatFile("ref_rgb.png"),
                                 formatFile("tiff_rgb_float32.tif")};
        QCOMPARE(runCli(QStringList{"apply", released.filePath("deep.json"), "-o", "out"} + photos).status,
                 0);
        QCOMPARE(column("out", "pixels").join(' '), readAll(released.filePath("deep-pixels.txt")).trimmed());
    }

    void aRecipeHoldsOrFlagsAnotherExposure()
    {
        QCOMPARE(segment("exposure/ev+0.00.png", {"--save-recipe", "r.json"}).status, 0);
        QCOMPARE(runCli({"apply", "r.json", instrumentFile("exposure"), "-o", "out"}).status, 0);
        const QStringList percents = column("out", "percent");
        for (qsizetype row = 0; row < percents.size(); ++row) {
            QVERIFY(std::abs(percents[row].toDouble() - percents[row % 3].toDouble()) <= 2 ||
                    column("out", "flag")[row] == "far");
        }
        QCOMPARE(percents.size(), 15);
    }

    void saysWhichPagesAreUnreadAndPicksAnother()
    {
        QVERIFY(segment("stack_imagej.tif", {}).err.contains("slice 1 of 3"));
        const QJsonObject third =
            segment("stack_imagej.tif", {"--page", "3", "--save-recipe", "r.json"}).json();
        QCOMPARE(third["classes"][2]["share"].toDouble(), 0.5);
        QVERIFY(
            runCli({"segment", formatFile("gif_animated.gif"), "--page", "2"}).err.contains("frame 2 of 2"));
        for (const auto& [page, percent] : {std::pair("1", "20"), {"3", "50"}}) {
            runCli({"apply", "r.json", instrumentFile("stack_imagej.tif"), "--page", page, "-o", "out",
                    "--replace"});
            QCOMPARE(column("out", "percent").last() + column("out", "flag").last(),
                     percent + QString("pages"));
        }
    }

    void eachScanHasItsOwnScale()
    {
        const auto squaresWith = [](const QString& scale, const QString& name) {
            runCli({"segment", instrumentFile("scans/square_100dpi.png"), "-k", "2", "--scale", scale,
                    "--save-recipe", "r.json"});
            runCli({"apply", "r.json", instrumentFile("scans"), "-o", "out", "--replace"});
            return QStringList{column("out", name).value(0), column("out", name).value(2)};
        };
        for (const char* scale : {"dpi", "3.937/mm"}) {
            for (const QString& area : squaresWith(scale, "area")) {
                QCOMPARE_LT(std::abs(area.toDouble() - 645.16), 0.01);
            }
        }
        QCOMPARE(squaresWith("50/mm", "flag"), (QStringList{"", "scale"}));
        QVERIFY(segment("dim_8bit.png", {"--scale", "dpi"}).err.contains("gives no DPI"));
    }

    void exportsKeepTheDpiAndSayThatTheyAreSrgb()
    {
        for (const char* name : {"a.png", "a.jpg", "a.tif", "a.webp"}) {
            QCOMPARE(segment("scans/square_200dpi.png", {"-o", name}).status, 0);
            QVERIFY2(QImage(name).colorSpace().isValid(), name);
        }
        for (const char* name : {"a.png", "a.jpg", "a.tif"}) {
            QCOMPARE_LT(std::abs(readImage(name).facts().dpi.value_or(PixelDensity()).mean() - 200), 0.1);
        }
        // libvips gives no resolution for WebP. Its EXIF ends with the fraction 20000/100, for each
        // direction.
        QVERIFY(readAll("a.webp").contains(QByteArray::fromHex("00004e2000000064").repeated(2)));
    }

    void labelsKeepTheCalibrationAndThePlace()
    {
        QCOMPARE(segment("channels.ome.tif", {"--labels", "l.tif"}).json()["classes"][0]["area"].toDouble(),
                 1250.0);
        QCOMPARE(scaleOf({}, readImage("l.tif").facts()).scale, (Scale{2, "µm"}));
        QCOMPARE(segment("channels.ome.tif", {"--truth", "l.tif"}).json()["covering"].toDouble(), 1.0);

        using Keys = std::vector<std::uint16_t>;
        // UTM, feet, and degrees at 60 north, where one is 55,800 m by 111,412 m.
        for (const auto& [keys, pixel, area] :
             {std::tuple(Keys{1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633}, 0.5, 0.25),
              {Keys{1, 1, 0, 2, 1024, 0, 1, 1, 3076, 0, 1, 9002}, 1, 0.0929},
              {Keys{1, 1, 0, 1, 1024, 0, 1, 2}, 1e-5, 0.6217}}) {
            const Georeference place{{33550, std::vector{pixel, pixel, 0.0}},
                                     {33922, std::vector<double>{0, 0, 0, 10, 60, 0}},
                                     {34735, keys},
                                     {34737, "WGS 84|"}};
            TiffFixture{.georeference = place}.write("map.tif", [](int, int x, int) { return x; });
            const QJsonObject result =
                runCli({"segment", "map.tif", "-k", "1", "--labels", "l.tif", "--json"}).json();
            QCOMPARE(result["area_unit"], "m^2");
            QCOMPARE_LT(std::abs(result["classes"][0]["area"].toDouble() / (300 * 270 * area) - 1), 1e-3);
            QVERIFY(readImage("l.tif").facts().georeference == place);
        }
    }
};

QTEST_GUILESS_MAIN(InstrumentsTest)
#include "instruments_test.moc"
