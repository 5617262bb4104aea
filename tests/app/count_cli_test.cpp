#include "core/formats/images/photo_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// `count`, `apply --objects`, and the shapes of `segment`.
class CountCliTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    static QByteArrayList columnOf(const QString& file, const QByteArray& name)
    {
        const QByteArrayList lines = readAll(file).trimmed().split('\n');
        const qsizetype column = lines.first().split(',').indexOf(name);
        QByteArrayList cells;
        for (const QByteArray& line : lines.mid(1)) {
            cells << line.split(',').value(column);
        }
        return cells;
    }

    static int count(const QStringList& arguments)
    {
        return runCli(QStringList{"count", "--json"} + arguments).json()["count"].toInt(-1);
    }
    static QJsonObject jsonIn(const QString& file) { return QJsonDocument::fromJson(readAll(file)).object(); }

    /// By the shoelace formula, in which holes count less than nothing.
    static double areaOfGeometry(const QJsonValue& geometry)
    {
        const QJsonArray coordinates = geometry["coordinates"].toArray();
        double doubled = 0;
        for (const QJsonValue polygon :
             geometry["type"] == "Polygon" ? QJsonArray{QJsonValue(coordinates)} : coordinates) {
            for (const QJsonValue ring : polygon.toArray()) {
                for (qsizetype index = 1; index < ring.toArray().size(); ++index) {
                    doubled += ring[index - 1][0].toDouble() * ring[index][1].toDouble() -
                               ring[index][0].toDouble() * ring[index - 1][1].toDouble();
                }
            }
        }
        return doubled / 2;
    }

private Q_SLOTS:
    void init()
    {
        folder_ = std::make_unique<QTemporaryDir>();
        QDir::setCurrent(folder_->path());
        drawDiscs("photos/a.png", 3);
        drawDiscs("photos/b.png", 0);
        const auto centre = [](int level) {
            return QJsonObject{{"centre", QJsonArray{0, 0, level, level, level}},
                               {"color", QColor(level, level, level).name()}};
        };
        const auto named = [](const char* name, int number) {
            return QJsonObject{{"name", name}, {"centres", QJsonArray{number}}};
        };
        const QJsonObject recipe{{"swarmseg_recipe", 1},
                                 {"settings", QJsonObject{{"position_weight", 0}}},
                                 {"centres", QJsonArray{centre(20), centre(200)}},
                                 {"classes", QJsonArray{named("Dish", 1), named("=Seed", 2)}}};
        writeAll("r.json", QJsonDocument(recipe).toJson());
    }

    void labelsTableAndOutlinesAgree()
    {
        QCOMPARE(count({"photos/a.png", "--scale", "2/mm", "--labels", "l.png", "--save-table", "t.csv",
                        "--outlines", "o.geojson", "--figure", "f.svg"}),
                 7);
        const QImage labels("l.png");
        QCOMPARE(labels.format(), QImage::Format_Grayscale16);
        QCOMPARE(labels.text("Software"), "SwarmSeg " SWARMSEG_VERSION);
        const std::span numbers(reinterpret_cast<const std::uint16_t*>(labels.constBits()), 20000);
        for (int index = 0; index < 7; ++index) {
            const auto pixels = static_cast<double>(std::ranges::count(numbers, index + 1));
            QCOMPARE(columnOf("t.csv", "pixels")[index].toDouble(), pixels);
            QCOMPARE(columnOf("t.csv", "area")[index].toDouble(), pixels / 4);
            const QJsonValue feature = jsonIn("o.geojson")["features"][index];
            QCOMPARE(areaOfGeometry(feature["geometry"]), pixels);
            QCOMPARE(feature["properties"]["measurements"]["area"].toDouble(), pixels / 4);
        }
        QVERIFY(readAll("f.svg").contains(">20 mm<"));
    }

    void limitsAndWrongUse()
    {
        QCOMPARE(count({"photos/a.png", "--keep", "area=200.."}), 4);
        QCOMPARE(count({"photos/a.png", "--keep", "area=200..", "--keep", "x=..100"}), 2);
        for (const auto& [arguments, cause] : std::vector<std::pair<QStringList, QString>>{
                 {{"count", "photos/a.png", "--keep", "aera=1..2"}, "no such column"},
                 {{"apply", "r.json", "photos", "-o", "out", "--objects", "2", "--keep", "aera=1..2"},
                  "no such column"},
                 {{"count", "photos/a.png", "--keep", "area=5..2"}, "such as area=20..300"},
                 {{"count", "photos/a.png", "--recipe", "r.json"}, "--class must say"},
                 {{"count", "photos/a.png", "--recipe", "r.json", "--class", "Nut"}, "such as Dish, =Seed"},
                 {{"count", "photos/a.png", "--outlines", "o.shp"}, ".geojson or .zip"},
                 {{"apply", "r.json", "photos", "-o", "out", "--split", "9"}, "need --objects"}}) {
            const CliResult result = runCli(arguments);
            QVERIFY2(result.status == 2 && result.err.contains(cause), qPrintable(result.err));
        }
        QCOMPARE(runCli({"count", "photos/a.png", "--labels", "photos/a.png"}).status, 1);
    }

    void aFolderGivesOneTable()
    {
        writeAll("photos/broken.png", "not a photo");
        const CliResult result = runCli({"count", "photos", "--save-table", "t.csv"});
        QVERIFY(result.status == 1 && result.err.contains("broken.png"));
        QCOMPARE(columnOf("t.csv", "object").join(), "12345671234");
    }

    void aBatchCountsResumesAndCanBeTraced()
    {
        const QStringList apply{"apply", "r.json", "photos", "-o", "out"};
        QCOMPARE(runCli(apply).status, 0);
        QCOMPARE(runCli(apply + QStringList{"--objects", "=seed", "--labels"}).status, 0);
        QCOMPARE(columnOf("out/areas.csv", "count"), (QByteArrayList{"", "7", "", "4"}));
        QCOMPARE(columnOf("out/objects.csv", "class"), QByteArrayList(11, "'=Seed"));

        const QByteArray id = columnOf("out/objects.csv", "recipe").first();
        QCOMPARE(columnOf("out/areas.csv", "recipe").first(), id);
        QCOMPARE(jsonIn("out/recipe-" + id + ".json")["id"].toString(), id);
        QVERIFY(QImage("out/labels/a.png.png").text("Software").endsWith(id));
        runCli({"segment", "photos/a.png", "--recipe", "r.json", "--save-table", "t.csv"});
        QCOMPARE(columnOf("t.csv", "recipe").first(), id);

        drawDiscs("photos/b.png", 1);
        QCOMPARE(runCli(apply + QStringList{"--objects", "2", "--json"}).json()["count"], 12);
        QCOMPARE(columnOf("out/objects.csv", "object").join(), "123456712345");
        QCOMPARE(
            runCli(apply + QStringList{"--objects", "2", "--keep", "area=200..", "--json"}).json()["count"],
            8);
        QVERIFY(runCli(apply).err.contains("this batch counts none"));
        QCOMPARE(runCli(apply + QStringList{"--replace"}).status, 0);
        QVERIFY(!QFile::exists("out/objects.csv") && !QFile::exists("out/.objects"));
    }

    void aMapKeepsItsCoordinatesAndItsBandsTheirValues()
    {
        for (const auto& [rasterType, west] : {std::pair<std::uint16_t, double>(1, 500040), {2, 500039}}) {
            const Georeference place{{33550, std::vector<double>{2, 2, 0}},
                                     {33922, std::vector<double>{0, 0, 0, 500000, 4e6, 0}},
                                     {34735, std::vector<std::uint16_t>{1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1,
                                                                        rasterType, 3072, 0, 1, 32633}}};
            TiffFixture{.georeference = place}.write("map.tif", [](int, int x, int y) {
                return QRect(20, 30, 40, 10).contains(x, y) ? 3000 : 400;
            });
            QCOMPARE(count({"map.tif", "--outlines", "o.geojson", "--labels", "l.tif"}), 1);
            const QJsonObject json = jsonIn("o.geojson");
            const QJsonValue feature = json["features"][0];
            QCOMPARE(json["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32633");
            QCOMPARE(feature["geometry"]["coordinates"][0][0][0].toDouble(), west);
            QCOMPARE(areaOfGeometry(feature["geometry"]), 1600);
            QCOMPARE(feature["properties"]["area"].toDouble(), 1600);
            QCOMPARE(feature["properties"]["mean_Grey"].toDouble(), 3000);
            QVERIFY(readImage("l.tif").facts().georeference == place);
        }
    }

    void moreObjectsThanAPngHolds()
    {
        TiffFixture{.width = 1040, .height = 1040, .bits = 8}.write(
            "dots.tif", [](int, int x, int y) { return x % 4 < 2 && y % 4 < 2 ? 200 : 0; });
        QVERIFY(runCli({"count", "dots.tif", "--labels", "l.png"}).err.contains("A TIFF holds them all"));
        QCOMPARE(count({"dots.tif", "--labels", "l.tif"}), 260 * 260);
        QCOMPARE(readImage("l.tif").at(0, 1037, 1037), 260 * 260);
    }

    void classesBecomePolygonsRoisAndInks()
    {
        const QStringList segment{"segment", "photos/a.png", "--recipe", "r.json"};
        QCOMPARE(runCli(segment + QStringList{"--outlines", "o.geojson", "--save-table", "t.csv", "-o",
                                              "p.pdf", "--separations", "inks", "--outline-sheet", "s.svg"})
                     .status,
                 0);
        for (const int index : {0, 1}) {
            QCOMPARE(areaOfGeometry(jsonIn("o.geojson")["features"][index]["geometry"]),
                     columnOf("t.csv", "pixels")[index].toDouble());
        }
        QCOMPARE(jsonIn("o.geojson")["features"][1]["properties"]["classification"]["name"], "=Seed");
        QVERIFY(readAll("p.pdf").startsWith("%PDF") && readAll("s.svg").contains("=Seed"));
        QCOMPARE(QImage("inks/2-seed-ink.png").pixelColor(30, 25), Qt::black);
        QCOMPARE(QImage("inks/2-seed-ink.png").pixelColor(5, 5), Qt::white);

        // A small ROI is stored as it is: ImageJ's mark, the version, the type of a traced outline, and its
        // box.
        QCOMPARE(count({"photos/a.png", "--recipe", "r.json", "--class", "2", "--outlines", "o.zip"}), 7);
        QCOMPARE(readAll("o.zip").count("Iout"), 7);
        QVERIFY(
            readAll("o.zip").contains("0001.roiIout" + QByteArray::fromHex("00e4 0800 000d 0012 0025 002a")));
    }

    void noObjectsAndOneThatFillsThePhotoGiveValidFiles()
    {
        QImage flat(40, 30, QImage::Format_RGB32);
        flat.fill(QColor(200, 200, 200));
        flat.save("flat.png");
        const QStringList outputs{"flat.png", "--outlines", "o.geojson", "--save-table",
                                  "t.csv",    "--labels",   "l.png"};
        QCOMPARE(count(outputs), 0);
        QCOMPARE(jsonIn("o.geojson")["features"], QJsonArray());
        QCOMPARE(count(outputs + QStringList{"--recipe", "r.json", "--class", "2"}), 1);
        QCOMPARE(areaOfGeometry(jsonIn("o.geojson")["features"][0]["geometry"]), 1200);
        QCOMPARE(columnOf("t.csv", "on_edge"), QByteArrayList{"1"});
    }
};

QTEST_GUILESS_MAIN(CountCliTest)
#include "count_cli_test.moc"
