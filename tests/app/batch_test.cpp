#include "tests/support/fixtures.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class BatchTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;

    static QByteArrayList rowsOf(const QString& folder)
    {
        return readMeasures(folder + "/areas.csv").trimmed().split('\n').mid(1);
    }

private Q_SLOTS:
    void initTestCase()
    {
        QDir::setCurrent(folder_.path());
        drawLeaf("leaves/a.png", 10);
        drawLeaf("leaves/a.jpg", 0);
        drawLeaf("leaves/sub/a.png", 1);
        drawLeaf("=SUM(A1).png", 30);
        QCOMPARE(runCli({"fit", "leaves", "-k", "4", "--scale", "10/mm", "-o", "recipe.json"}).status, 0);
    }

    void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

    void countsExactlyAndKeepsZeroRows()
    {
        for (int time = 0; time < 2; ++time) { // The second must not read the labels of the first.
            QCOMPARE(
                runCli({"apply", "recipe.json", "leaves", "=SUM(A1).png", "-o", "leaves/out", "--labels"})
                    .status,
                0);
            const QByteArrayList rows = rowsOf("leaves/out");
            QCOMPARE(rows.size(), 16);
            QCOMPARE(rows[0], "leaves/a.jpg,1,Class 1,0,0,20000,0,mm^2,#6e3214,0,");
            QCOMPARE(rows[4], "leaves/a.png,1,Class 1,200,1,20000,2,mm^2,#6e3214,0,");
            QVERIFY(rows[12].startsWith("'=SUM(A1).png,1,Class 1,600,"));
        }
        QCOMPARE(QImage("leaves/out/labels/leaves/a.jpg.png").pixelIndex(60, 31), 3);
        QCOMPARE(QImage("leaves/out/labels/leaves/a.png.png").pixelIndex(60, 31), 1);
        QCOMPARE(QImage("leaves/out/labels/leaves/sub/a.png.png").pixelIndex(60, 30), 1);
    }

    void separateListsJoinIntoTheSameTable()
    {
        runCli({"apply", "recipe.json", "leaves/a.jpg", "leaves/a.png", "leaves/sub", "-o", "whole"});
        runCli({"apply", "recipe.json", "leaves/a.jpg", "-o", "part-1"});
        runCli({"apply", "recipe.json", "leaves/a.png", "leaves/sub", "-o", "part-2", "--threads", "1"});
        QCOMPARE(rowsOf("whole").size(), 12);
        QCOMPARE(rowsOf("part-1") + rowsOf("part-2"), rowsOf("whole"));
    }

    void listsFailuresAndFlagsStrangers()
    {
        const CliResult result = runCli({"apply", "recipe.json", formatFile("damaged_half.jpg"),
                                         formatFile("ref_rgb.png"), "leaves/a.png", "-o", "mixed"});
        QCOMPARE(result.status, 1);
        QVERIFY(result.err.contains("damaged_half.jpg") &&
                result.err.contains("ref_rgb.png: Its pixels lie far"));
        QVERIFY(rowsOf("mixed").first().endsWith(",far scale") && rowsOf("mixed").last().endsWith(","));
    }

    void resumesButRereadsWhatChanged()
    {
        drawLeaf("again/1.png", 1);
        drawLeaf("again/2.png", 2);
        const QStringList apply{"apply", "recipe.json", "again", "-o", "again"};
        QCOMPARE(runCli(apply).status, 0);
        // A count that only the journal could give, and a last line cut short as by a kill.
        writeAll("again/.progress", readAll("again/.progress").replace("[20,", "[21,") + "\n{\"file\":\"ag");
        drawLeaf("again/2.png", 35);
        QCOMPARE(runCli(apply).status, 0);
        QVERIFY(rowsOf("again")[0].startsWith("again/1.png,1,Class 1,21,"));
        QVERIFY(rowsOf("again")[4].startsWith("again/2.png,1,Class 1,700,"));
    }

    void oneRangeHoldsForTheWholeBatch()
    {
        const QString dark = formatFile("tiff_grey16_12bit_values.tif");
        const auto whiteOf = [](const QStringList& photos) {
            const QJsonObject recipe =
                runCli(QStringList{"fit", "-k", "2", "-o", "deep.json", "--json"} + photos).json();
            return recipe["bands"]["ranges"][0]["high"].toInt();
        };
        QCOMPARE(whiteOf({dark}), 4095);
        QVERIFY(runCli({"apply", "deep.json", formatFile("tiff_grey16.tif"), "-o", "deep"})
                    .err.contains("lie far"));
        QCOMPARE(whiteOf({dark, formatFile("tiff_grey16.tif")}), 65535);
        QCOMPARE(runCli({"segment", dark, "--recipe", "deep.json", "--json"})
                     .json()["classes"][0]["share"]
                     .toDouble(),
                 1.0);
        QCOMPARE(runCli({"segment", formatFile("ref_grey.png"), "--recipe", "deep.json"}).err, "");
        QCOMPARE(whiteOf({dark, formatFile("ref_grey.png")}), 0);
    }

    void mapsToAPaletteAndExportsItsClasses()
    {
        writeAll("colors.hex", "#ffffff Paper\n#0000ff\n#008000 Leaf/../green\n");
        const CliResult result =
            runCli({"segment", "leaves/a.jpg", "--palette", "colors.hex", "--json", "-o", "mapped.png",
                    "--masks", "classes", "--cutouts", "classes", "--save-palette", "colors.css"});
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["classes"][1]["pixels"].toInt(-1), 0);
        QCOMPARE(result.json()["classes"][2]["pixels"].toInt(), 6000);
        QCOMPARE(QImage("mapped.png").pixel(60, 30), 0xFF008000);
        QCOMPARE(QImage("classes/3-leaf-green-mask.png").pixel(60, 30), 0xFFFFFFFF);
        QCOMPARE(QImage("classes/3-leaf-green-mask.png").pixel(0, 0), 0xFF000000);
        QCOMPARE(QImage("classes/3-leaf-green-cutout.png").pixel(60, 30), 0xFF46AA3C);
        QCOMPARE(QImage("classes/3-leaf-green-cutout.png").pixel(0, 0), 0U);
        QVERIFY(readAll("colors.css").contains("--class-1-paper: #ffffff;"));
    }
};

QTEST_GUILESS_MAIN(BatchTest)
#include "batch_test.moc"
