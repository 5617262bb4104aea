#include "core/formats/classes/recipe_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QPainter>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// `teach`, and what its recipes do in the other subcommands.
class TeachCliTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    static void writeStrokes(const QString& file, const std::vector<std::pair<QRect, int>>& strokes,
                             QSize size = {200, 100})
    {
        QImage image(size, QImage::Format_Grayscale8);
        image.fill(0);
        QPainter painter(&image);
        for (const auto& [area, value] : strokes) {
            painter.fillRect(area, QColor(value, value, value));
        }
        painter.end();
        QDir().mkpath(QFileInfo(file).path());
        QVERIFY(image.save(file));
    }

    static CliResult teach(const QStringList& more = {})
    {
        return runCli(QStringList{"teach", "photos", "--strokes", "strokes", "-o", "r.json"} + more);
    }

    static QMap<int, int> sizesIn(const CliResult& result)
    {
        QMap<int, int> sizes;
        for (const QJsonValue each : result.json()["classes"].toArray()) {
            sizes[each["id"].toInt()] = each["pixels"].toInt();
        }
        return sizes;
    }

    static void checkRefused(const CliResult& result, const QString& cause)
    {
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains(cause), qPrintable(result.err));
    }

private Q_SLOTS:
    void init()
    {
        folder_ = std::make_unique<QTemporaryDir>();
        QDir::setCurrent(folder_->path());
        drawLeaf("photos/a.png", 15);
        drawLeaf("photos/b.png", 0);
        drawLeaf("other.png", 40);
        writeStrokes("strokes/a.png", {{{5, 5, 3, 80}, 1}, {{55, 65, 90, 3}, 2}, {{64, 35, 12, 4}, 7}});
        writeStrokes("strokes/b.png", {{{180, 5, 3, 80}, 1}, {{55, 45, 90, 3}, 2}});
    }

    void aRecipeKeepsTheNumbersAndWorksEverywhere()
    {
        const CliResult taught = teach({"--names", "back drop, =leaf", "--json"});
        const QJsonArray classes = taught.json()["classes"].toArray();
        QCOMPARE(classes[0]["name"], "back drop");
        QCOMPARE_GT(classes[1]["held_out_accuracy"].toDouble(), 0.95);
        QVERIFY(classes[2]["held_out_accuracy"].isNull());
        QCOMPARE_LT(readAll("r.json").size(), 10'000);
        QCOMPARE(toText(readRecipe("r.json")), readAll("r.json").toStdString());

        const CliResult result = runCli({"segment",    "other.png",
                                         "--recipe",   "r.json",
                                         "--json",     "--min-region",
                                         "20",         "--labels",
                                         "l.png",      "-o",
                                         "o.png",      "--masks",
                                         "masks",      "--cutouts",
                                         "cutouts",    "--save-table",
                                         "t.csv",      "--save-palette",
                                         "p.gpl",      "--save-project",
                                         "p.swarmseg", "--save-recipe",
                                         "again.json"});
        const QMap<int, int> expected{{1, 14'000}, {2, 5200}, {7, 800}};
        QCOMPARE(sizesIn(result), expected);
        QCOMPARE(QImage("l.png").pixelIndex(70, 60), 7);
        QVERIFY(result.json()["doubt"].isDouble() && !result.json().contains("mse"));
        QCOMPARE(sizesIn(runCli({"segment", "p.swarmseg", "--json"})), expected);
        QCOMPARE(sizesIn(runCli({"segment", "other.png", "--recipe", "again.json", "--json"})), expected);
        QCOMPARE(runCli({"apply", "p.swarmseg", "other.png", "-o", "out"}).status, 0);
        QVERIFY(readAll("out/areas.csv").contains(",doubt,flag") &&
                readAll("out/areas.csv").contains(",800,4,"));

        writeStrokes("left.png", {{{0, 0, 100, 100}, 255}});
        QCOMPARE(sizesIn(runCli({"segment", "p.swarmseg", "--mask", "left.png", "--json"})),
                 (QMap<int, int>{{1, 7000}, {2, 2200}, {7, 800}}));
        QCOMPARE(runCli({"segment", "other.png", "--recipe", "r.json", "-k", "3"}).status, 2);
        QCOMPARE(runCli({"segment", "other.png", "--recipe", "r.json", "--regions"}).status, 2);
    }

    void aBatchFlagsAPhotoOfSomethingElse()
    {
        QCOMPARE(teach().status, 0);
        const CliResult result =
            runCli({"apply", "r.json", "photos", formatFile("ref_rgb.png"), "-o", "out"});
        QVERIFY2(result.err.contains("ref_rgb.png: The model is much less sure") &&
                     !result.err.contains("a.png"),
                 qPrintable(result.err));
    }

    void readsEveryBandInRangesThatSuitAllPhotos()
    {
        QDir().mkpath("deep");
        for (const auto& [name, top] : {std::pair("a", 3000), {"b", 900}}) {
            // Only the last band tells the halves apart, and the second photo is all of the dim class.
            TiffFixture{.width = 200, .height = 100, .samples = 5}.write(
                QString("deep/%1.tif").arg(name), [top](int band, int x, int y) {
                    return (band == 4 && x >= 100 ? top : 900) + (x * 7 + y * 13) % 50;
                });
        }
        writeStrokes("strokes/a.png", {{{40, 5, 3, 80}, 1}, {{150, 5, 3, 80}, 2}});
        writeStrokes("strokes/b.png", {{{150, 5, 3, 80}, 1}});
        QCOMPARE(runCli({"teach", "deep", "--strokes", "strokes", "-o", "r.json"}).status, 0);
        QCOMPARE(sizesIn(runCli({"segment", "deep/a.tif", "--recipe", "r.json", "--json"}))[2], 10'000);
        QCOMPARE(sizesIn(runCli({"segment", "deep/b.tif", "--recipe", "r.json", "--json"}))[2], 0);
        QCOMPARE(runCli({"segment", "other.png", "--recipe", "r.json"}).status, 1);
    }

    void saysWhatIsWrongWithTheStrokes()
    {
        checkRefused(teach({"--names", "a,b,c"}), "Class 3, \"c\", has no strokes");
        checkRefused(runCli({"teach", "photos", "--strokes", "strokes", "-o", "strokes/a.png"}), "a.png");
        QCOMPARE(teach({"--names", "a,a"}).status, 2);
        writeStrokes("one.png", {{{5, 5, 3, 80}, 255}});
        checkRefused(runCli({"teach", "other.png", "--strokes", "one.png", "-o", "r.json"}),
                     "only class 255");
        QCOMPARE(runCli({"teach", "photos", "--strokes", "one.png", "-o", "r.json"}).status, 2);
        writeStrokes("strokes/c.png", {{{5, 5, 3, 3}, 1}}, {157, 101});
        checkRefused(teach(), "none of the photos is named \"c\"");
        drawLeaf("photos/c.png", 5);
        checkRefused(teach(), "157");
        QVERIFY(QImage(formatFile("ref_grey.png")).save("photos/c.png"));
        checkRefused(teach(), "it is grey, but \"photos/a.png\" is in colour");
        QVERIFY(!QFile::exists("r.json"));
        QVERIFY(QFile::remove("strokes/c.png"));
        QVERIFY(teach().err.contains("No strokes were found for \"photos/c.png\""));
        checkRefused(runCli({"segment", "photos/c.png", "--recipe", "r.json"}), "it is grey, but");
    }

    void strokesFollowTheFoldersOfPhotosWithOneName()
    {
        drawLeaf("photos/day2/a.png", 0);
        checkRefused(teach(), "they could belong to");
        QVERIFY(QDir().mkpath("photos/day1") && QDir().mkpath("strokes/day1"));
        QVERIFY(QFile::rename("photos/a.png", "photos/day1/a.png") &&
                QFile::rename("strokes/a.png", "strokes/day1/a.png"));
        QCOMPARE(teach({"--json"}).json()["photos"], 2);
    }
};

QTEST_GUILESS_MAIN(TeachCliTest)
#include "teach_cli_test.moc"
