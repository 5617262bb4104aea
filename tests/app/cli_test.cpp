#include "tests/support/fixtures.h"

#include <QImage>
#include <QJsonArray>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class CliTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    QString photo_ = formatFile("ref_rgb.png");

private Q_SLOTS:
    void reportsWhatItsFilesShow()
    {
        const CliResult result =
            runCli({"segment", photo_, "-k", "5", "--position-weight", "raw", "--json", "-o",
                    folder_.filePath("out.png"), "--labels", folder_.filePath("labels.png")});
        QCOMPARE(result.err, "");
        QCOMPARE(result.status, 0);
        const QJsonObject json = result.json();
        const QJsonArray classes = json["classes"].toArray();
        QCOMPARE(json["k"].toInt(), 5);
        QVERIFY(json["timing_ms"]["segment"].isDouble());
        QCOMPARE(json["convergence"].toArray().last()[0].toInt(), json["evaluations"].toInt());

        const QImage original(photo_);
        const QImage labels(folder_.filePath("labels.png"));
        const QImage picture(folder_.filePath("out.png"));
        double sse = 0;
        for (int i = 0; i < json["pixels"].toInt(); ++i) {
            const auto [y, x] = std::div(i, json["width"].toInt());
            const QJsonValue own = classes[labels.pixelIndex(x, y) - 1];
            QCOMPARE(picture.pixelColor(x, y).name(), own["color"].toString());
            const QColor color = original.pixelColor(x, y);
            int axis = 0;
            for (const int value : {x, y, color.red(), color.green(), color.blue()}) {
                sse += std::pow(value - own["centre"][axis++].toDouble(), 2);
            }
        }
        QCOMPARE_LT(std::abs(json["sse"].toDouble() / sse - 1), 1e-6);
    }

    void refusesWithTheCause_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto row = [&](const QStringList& arguments, int status, const char* cause) {
            QTest::newRow(cause) << QStringList{"segment"} + arguments << status << cause;
        };
        row({}, 2, "PHOTO is required");
        row({photo_, "-k", "256"}, 2, "1 to 255");
        row({photo_, "--smooth", "101"}, 2, "0 to 100");
        row({photo_, "--detail", "40"}, 2, "requires --regions");
        row({photo_, "--truth", formatFile("edge_157x1.png")}, 1, "157 x 1, but the photo is 157 x 101");
        row({photo_, "-k", "2.5"}, 2, "whole number");
        row({photo_, "--position-weight", "nan"}, 2, "position-weight");
        row({photo_, "-a", "whale"}, 2, "cuckoo");
        row({photo_, "--set", "alpha=1"}, 2, "no parameter");
        row({photo_, "--threads", "0"}, 2, "threads");
        row({photo_, "-o", "out.xyz"}, 2, ".webp");
        row({photo_, "-o", photo_}, 1, "it is an input");
        row({photo_, "-o", folder_.filePath("missing/out.png")}, 1, "No such file");
        row({formatFile("damaged_half.jpg")}, 1, "truncated");
        row({formatFile("edge_fully_transparent.png")}, 1, "fully transparent");
    }

    void refusesWithTheCause()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, cause);
        const CliResult result = runCli(arguments);
        QTEST(result.status, "status");
        QVERIFY2(result.err.contains(cause), qPrintable(result.err));
        QCOMPARE(result.out, "");
    }

    void regionsAreScoredAndWritten()
    {
        const QString coffee = sourceFile("sample_images/coffee.png");
        const QString labels = folder_.filePath("regions.png");
        const QJsonObject fine = runCli({"segment", coffee, "--regions", "--detail", "100", "--labels",
                                         labels, "--save-table", folder_.filePath("regions.csv"), "--json"})
                                     .json();
        QCOMPARE(QImage(labels).format(), QImage::Format_Grayscale16);
        QCOMPARE(readAll(folder_.filePath("regions.csv")).count('\n'), fine["k"].toInt() + 1);
        QCOMPARE(fine["settings"]["color_space"], "lab");

        const QJsonObject again = runCli({"segment", coffee, "--regions", "--detail", "100", "--truth",
                                          labels, "--truth", labels, "--json"})
                                      .json();
        QCOMPARE(QJsonArray({again["covering"], again["pri"], again["vi"]}), QJsonArray({1, 1, 0}));
        const CliResult compared = runCli({"compare", coffee, "-a", "swap,bat", "--regions", "--truth",
                                           labels, "-o", folder_.filePath("regions")});
        QVERIFY2(compared.out.contains("Covering") && compared.out.contains("the truth"),
                 qPrintable(compared.err));
        QVERIFY(runCli({"segment", coffee, "--truth", labels, "--labels", labels})
                    .err.contains("it is an input"));
    }

    void readsTheFormatsThatNeedPlugIns()
    {
        for (const char* name : {"bmp_rgb24.bmp", "heic_photo.heic", "avif_photo.avif", "jpeg_cmyk.jpg",
                                 "jpeg_icc_display_p3.jpg"}) {
            QCOMPARE(runCli({"segment", formatFile(name), "--json"}).json()["width"].toInt(), 157);
        }
    }

    void noticesGoToStandardError()
    {
        const CliResult result =
            runCli({"segment", formatFile("edge_single_colour.png"), "--position-weight", "0", "--json"});
        QCOMPARE(result.json()["k"].toInt(), 1);
        QVERIFY(result.json()["inter"].isNull());
        QVERIFY(result.err.contains("only 1 distinct colour"));
    }

    void listsEveryAlgorithmAndParameter()
    {
        const QString text = runCli({"algorithms"}).out;
        for (const Algorithm& algorithm : algorithms()) {
            QVERIFY(text.contains((algorithm.name + ": " + algorithm.title).c_str()));
            for (const Parameter& parameter : algorithm.parameters) {
                QVERIFY(text.contains((parameter.name + "=").c_str()));
            }
        }
    }

    void clustersATableWithEveryAlgorithm()
    {
        const QString iris = sourceFile("datasets/iris.csv");
        const QJsonObject json = runCli({"table", iris, "--json"}).json();
        QCOMPARE(json["k"].toInt(), 3);
        QCOMPARE(json["rows"].toInt(), 150);
        QCOMPARE(json["labels"].toArray().size(), 150);
        QCOMPARE(json["accuracy"].toDouble(), 134.0 / 150);
        QCOMPARE(runCli({"table", iris, "-a", "all", "-k", "3", "--json"}).json()["runs"].toArray().size(),
                 15);
        QCOMPARE(runCli({"table", iris, "-k", "9..4"}).status, 2);
        QCOMPARE(runCli({"compare", iris, "--pin", "ff0000", "-o", folder_.filePath("pinned")}).status, 2);
    }

    void aStudyGoesOnResumesAndGuardsItsFolder()
    {
        const QString input = folder_.filePath("=<b>&_.csv");
        writeAll(input, readAll(sourceFile("datasets/glass.csv")));
        const QDir out(folder_.filePath("study"));
        const QStringList study{"study",   input, formatFile("damaged_half.png"),
                                photo_,    "-a",  "kmeans,kmeans:starts=9,bat",
                                "--runs",  "4",   "-o",
                                out.path()};
        const CliResult first = runCli(study);
        QCOMPARE(first.status, 1);
        QVERIFY(first.err.contains("damaged_half.png"));
        const QByteArray runs = readAll(out.filePath("runs.csv"));
        QCOMPARE(runs.count('\n'), 1 + 2 * 3 * 4);
        const QByteArray html = readAll(out.filePath("report.html"));
        QVERIFY(html.contains("=&lt;b&gt;&amp;_.csv, k = 6") && html.contains("Friedman") &&
                !html.contains("<b>"));
        QVERIFY(readAll(out.filePath("summary.tex")).contains(R"(\textgreater{}\&\_.csv)"));

        // As if it had been killed in the middle of a row: the earlier rows stay, times and all.
        const QByteArray kept = runs.left(runs.indexOf("\n9,"));
        writeAll(out.filePath("runs.csv"), kept + "\n9,/tm");
        QCOMPARE(runCli({"study", out.filePath("study.json"), "-o", out.path()}).status, 1);
        const QByteArray resumed = readAll(out.filePath("runs.csv"));
        QVERIFY(resumed.startsWith(kept));
        QCOMPARE(resumed.count('\n'), runs.count('\n'));

        const QStringList files = out.entryList(QDir::AllEntries | QDir::Hidden);
        QVERIFY(runCli(study + QStringList{"--seed", "2"}).err.contains("holds a different study"));
        writeAll(input, readAll(sourceFile("datasets/iris.csv")));
        QVERIFY(runCli(study).err.contains("it has changed"));
        QCOMPARE(readAll(out.filePath("runs.csv")), resumed);
        QCOMPARE(out.entryList(QDir::AllEntries | QDir::Hidden), files);
    }

    void sweepsAParameter()
    {
        const CliResult result =
            runCli({"sensitivity", sourceFile("datasets/iris.csv"), "-a", "mpaca", "--sweep",
                    "pheromone=0,250", "--runs", "6", "-o", folder_.filePath("sweep")});
        QCOMPARE(result.status, 0);
        QVERIFY2(result.out.contains("MPACA, pheromone 250 has the best median F, and is clearly better"),
                 qPrintable(result.out));
    }

    void comparesIntoAFolder()
    {
        const QDir out(folder_.filePath("new/comparison"));
        const CliResult result = runCli({"compare", photo_, "-a", "kmeans,bat", "--set", "bat.loudness=0.9",
                                         "--budget", "60", "-o", out.path(), "--json"});
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["runs"][2]["settings"]["parameters"]["loudness"].toDouble(), 0.9);
        QCOMPARE(QImage(out.filePath("k-means-restarts.png")).size(), QSize(157, 101));
        QVERIFY(!QImage(out.filePath("sheet.png")).isNull());
        QVERIFY(readAll(out.filePath("convergence.svg")).contains(">C-Bat<"));
        QVERIFY(readAll(out.filePath("distances.pdf")).startsWith("%PDF"));
        QCOMPARE(readAll(out.filePath("table.csv")).count('\n'), 4);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
