#include "core/formats/files/json.h"
#include "core/formats/images/animation.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

QJsonObject objectIn(const QString& line)
{
    return QJsonDocument::fromJson(line.toUtf8()).object();
}

/// With single quotes for double ones.
QString json(QString text)
{
    return text.replace('\'', '"');
}

QString populationLine(const std::vector<QJsonArray>& population)
{
    return QJsonDocument(QJsonObject{{"population", listJson(population)}}).toJson(QJsonDocument::Compact);
}

} // namespace

/// What researchers do on the command line.
class ResearchCliTest : public QObject {
    Q_OBJECT

private:
    QString scratch(const QString& name) const { return folder_.filePath(name); }

    /// Sends those lines, and then ends as a script that dies would.
    CliResult exchange(const QStringList& arguments, const QStringList& lines) const
    {
        writeAll(scratch("lines"), (lines.join('\n') + '\n').toUtf8());
        return runCli(QStringList("objective") + arguments,
                      [&](QProcess& process) { process.setStandardInputFile(scratch("lines")); });
    }

    QTemporaryDir folder_;
    QString steps_ = scratch("photos/steps.png");
    QString done_ = json("{'done': true}");

private Q_SLOTS:
    void initTestCase()
    {
        QDir(folder_.path()).mkpath("photos/truths");
        QImage plain(40, 40, QImage::Format_RGB32); // Four grey levels, of 400 pixels each.
        for (int pixel = 0; pixel < 40 * 40; ++pixel) {
            const int level = std::array{10, 20, 100, 200}.at(pixel % 40 / 10);
            plain.setPixel(pixel % 40, pixel / 40, qRgb(level, level, level));
        }
        QVERIFY(plain.save(steps_) && plain.save(scratch("photos/truths/steps_1.png")));
        QVERIFY(plain.transformed(QTransform().rotate(90)).save(scratch("photos/turned.png")));
    }

    void countsTheBudgetAndAnswersAWrongLineWithAnError()
    {
        const QStringList wrong{"",
                                "nonsense",
                                "[1, 2]",
                                done_,
                                json("{'population': [[1]]}"),
                                json("{'population': [[1, NaN]]}"),
                                json("{'population': [[1, '2']]}"),
                                json("{'population': [[1, 2]], 'stpe': true}"),
                                QString(100000, '['),
                                QString("{\"a") + QChar(0) + "\": 1}"};
        const CliResult result = exchange(
            {steps_, "-k", "2", "--features", "grey", "--budget", "4"},
            wrong + QStringList{populationLine({QJsonArray{10, 200}, QJsonArray{-1e300, 1e300}}) + '\r',
                                json("{'population': [[0, 150]], 'step': true}"),
                                populationLine({QJsonArray{15, 150}, QJsonArray{1, 2}}),
                                populationLine({QJsonArray{1, 2}}), done_});
        QCOMPARE(result.status, 0);
        QStringList lines = result.out.split('\n', Qt::SkipEmptyParts);
        const QJsonObject task = objectIn(lines.takeFirst());
        QCOMPARE(task["lower"], QJsonArray({10, 10}));
        QCOMPARE(task["upper"], QJsonArray({200, 200}));
        QCOMPARE(task["budget"], 4);
        for (const QString& line : wrong) {
            QVERIFY2(objectIn(lines.takeFirst())["error"].isString(), qPrintable(line.left(60)));
        }
        const auto takeCosts = [&](int left) {
            const QJsonObject reply = objectIn(lines.takeFirst());
            return reply["left"] == left
                       ? listFrom(reply["costs"],
                                  [](const QJsonValue& cost) { return std::lround(cost.toDouble(-1)); })
                       : std::vector<long>();
        };
        QCOMPARE(takeCosts(2), std::vector(2, 400L * (10 * 10 + 90 * 90)));
        QCOMPARE(objectIn(lines.front())["population"][0], QJsonArray({15, 150}));
        constexpr long stepped = 400L * 2 * (5 * 5 + 50 * 50);
        QCOMPARE(takeCosts(1), std::vector{stepped});
        QCOMPARE(takeCosts(0), (std::vector{stepped, -1L}));
        QVERIFY(lines.takeFirst().contains("No evaluations are left"));
        const QJsonValue measures = objectIn(lines.takeFirst())["result"];
        QCOMPARE(measures["evaluations"], 4);
        QCOMPARE(measures["mse"].toDouble(), 1262.5);
        QCOMPARE(measures["optimum_mse"].toDouble(), 3650.0 / 3); // With 200 alone.
        QVERIFY(lines.isEmpty());
    }

    void aScriptThatDiesLeavesTheStudyWhole()
    {
        const QStringList arguments{
            steps_, "-k", "2",    "--features", "grey",          "--budget", "2",           "--runs",
            "3",    "-a", "swap", "--study",    scratch("race"), "--name",   "=Mine & <co>"};
        const QString one = populationLine({QJsonArray{15, 150}});
        // Its second run has spent the budget when it dies.
        CliResult result = exchange(arguments, {one, done_, one, one});
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("after 2 of 3 runs"), qPrintable(result.err));
        result = exchange(arguments + QStringList("--replace"), {one});
        QVERIFY(result.err.contains("before it finished a run"));
        QCOMPARE(readAll(scratch("race/runs.csv")).count(",outside,'=Mine"), 2);
        QVERIFY(exchange({scratch("race"), "--name", "Other", "--budget", "9"}, {})
                    .err.contains("it has other settings"));
        QCOMPARE(exchange({scratch("race"), "--name", "Swap"}, {}).status, 2);

        result = exchange({scratch("race"), "--name", "=Mine & <co>"}, {one, done_});
        QCOMPARE(result.status, 0);
        QCOMPARE(objectIn(result.out.section('\n', 0, 0))["seed"], 3);
        const QByteArray runs = readAll(scratch("race/runs.csv"));
        const CliResult report = runCli({"study", scratch("race/study.json"), "-o", scratch("race")});
        QVERIFY(report.out.contains(QRegularExpression("=Mine & <co> +3 +1262.5")));
        QCOMPARE(readAll(scratch("race/runs.csv")), runs);
        QVERIFY(readAll(scratch("race/report.html"))
                    .contains("<figcaption>=Mine &amp; &lt;co&gt;, seed 2, MSE 1262.5, PSNR"));
    }

    void theManualsExampleEntersAStudyOfAFolderWithTruths()
    {
        const QString example = sourceFile("examples/hill_climber.py");
        QVERIFY(readAll(sourceFile("docs/how-to-race.md"))
                    .contains(readAll(example).mid(readAll(example).indexOf("import json"))));
        const QString study = scratch("photos/study");
        QCOMPARE(runCli({"study", scratch("photos"), "--truth", scratch("photos/truths"), "-a", "swap,de",
                         "-k", "3", "--position-weight", "0", "--runs", "2", "--budget", "40", "-o", study})
                     .status,
                 0);

        QProcess python;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QFileInfo(SWARMSEG_CLI).path() + ':' + environment.value("PATH"));
        python.setProcessEnvironment(environment);
        python.start("python3", {example, study, "--name", "Climber"});
        QVERIFY(python.waitForFinished(120000) && python.exitCode() == 0);
        QCOMPARE(python.readAllStandardOutput().count("MSE"), 2 * 2);
        const QByteArray report = readAll(study + "/report.html");
        for (const char* part :
             {"A study of Swap, DE and Climber", "Critical difference", "Wins / ties / losses",
              "Expected running time", "Storn and Price (1997)", "weight=0.5", "Mean ranks by MSE",
              "By covering: ", "Summary of Covering", "The budget leaves DE fewer than 5 generations"}) {
            QVERIFY2(report.contains(part), part);
        }
        QCOMPARE(report.count("<figure>"), 2 * 4);
    }

    void aPhotoIsNotItsOwnTruthAndADamagedOneStopsNobody()
    {
        QDir(folder_.path()).mkpath("mixed");
        QVERIFY(QFile::copy(steps_, scratch("mixed/z.png")) &&
                QFile::copy(steps_, scratch("mixed/z-gt.png")));
        writeAll(scratch("mixed/broken.png"), readAll(steps_).first(60));
        const QString study = scratch("mixed-study");
        QCOMPARE(runCli({"study", scratch("mixed"), "--truth", scratch("mixed"), "-a", "swap", "-k", "2",
                         "--features", "grey", "--runs", "1", "-o", study})
                     .status,
                 1);
        QCOMPARE(objectIn(readAll(study + "/study.json")).value("truths")[0]["files"].toArray(),
                 QJsonArray::fromStringList({"../mixed/z-gt.png"}));

        QCOMPARE(exchange({study, "--name", "Typo"}, {}).status, 1);
        QVERIFY(exchange({study, "--name", "Mine"}, {populationLine({QJsonArray{15, 150}}), done_})
                    .err.contains("broken.png"));
        QVERIFY(readAll(study + "/summary.md").startsWith("# A study of Swap and Mine\n"));
    }

    void writesEachFrameOfAnAnimationOrNoFile()
    {
        Animation animation{{64, 48}, {80, 80, 2000}, [](int frame) {
                                QImage image(64, 48, QImage::Format_RGB32);
                                image.fill(qRgb(100 * frame, 0, 0));
                                return image;
                            }};
        for (const QString& file : {scratch("search.gif"), scratch("search.webp")}) {
            writeAnimation(file.toStdString(), animation);
            QImageReader reader(file);
            QCOMPARE(reader.imageCount(), 3);
            for (int frame = 0; frame < 3; ++frame) {
                QCOMPARE_LE(std::abs(reader.read().pixelColor(9, 9).red() - 100 * frame), 4);
                QCOMPARE(reader.nextImageDelay(), animation.milliseconds[frame]);
            }
        }
        animation.draw = [](int /*frame*/) -> QImage { throw Cancelled(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 writeAnimation(scratch("cancelled.gif").toStdString(), animation));
        QVERIFY(!QFile::exists(scratch("cancelled.gif")));
    }

    void exportsPlotsAtASizeAndWithATitle()
    {
        const CliResult result =
            runCli({"compare", steps_, "-k", "3", "-a", "swap,gwo", "--features", "grey", "--json", "-o",
                    scratch("compared"), "--plot-size", "801x500", "--plot-title", "A & <b>"});
        const QJsonValue run = result.json()["runs"][0];
        QCOMPARE(run["optimum_thresholds"], QJsonArray({57.5, 150}));
        QCOMPARE(run["optimum_mse"].toDouble(), 12.5);
        QCOMPARE_LT(std::abs(run["psnr"].toDouble() - 10 * std::log10(255 * 255 / 12.5)), 1e-6);
        QCOMPARE(QImage(scratch("compared/thresholds.png")).size(), QSize(801, 500));
        QVERIFY(readAll(scratch("compared/excess.svg")).contains("A &amp; &lt;b&gt;"));

        QCOMPARE(runCli({"segment", steps_, "--animation", scratch("search.mp4")}).status, 2);
    }
};

QTEST_GUILESS_MAIN(ResearchCliTest)
#include "research_cli_test.moc"
