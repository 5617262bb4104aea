#include "core/formats/files/result_folder.h"
#include "core/formats/files/text_file.h"
#include "tests/support/fixtures.h"

#include <QByteArray>
#include <QByteArrayList>
#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QImage>
#include <QObject>
#include <QProcess>
#include <QSize>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>
#include <filesystem>
#include <memory>
#include <sys/stat.h>
#include <tuple>

using namespace swarmseg;
using namespace swarmseg::test;

/// What the command line may do to the files that it finds in a folder.
class FoldersTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<QTemporaryDir> folder_;
    QString recipe_ = sourceFile("tests/data/released/0.1.0/plain.json");
    QString otherRecipe_ = sourceFile("tests/data/released/0.1.0/edited.json");
    QString photo_ = sourceFile("sample_images/coffee.png");

    static QStringList filesIn(const QString& folder) { return QDir(folder).entryList(QDir::Files); }

    static QStringList study(const QString& input, const QString& folder)
    {
        return {"study", input, "-a", "kmeans,swap", "--budget", "20", "--runs", "2", "-o", folder};
    }

private Q_SLOTS:
    void init()
    {
        folder_ = std::make_unique<QTemporaryDir>();
        QDir::setCurrent(folder_->path());
        drawLeaf("d1/a.png", 10);
        drawLeaf("d2/a.png", 30);
        QFile::copy(sourceFile("datasets/iris.csv"), "iris.csv");
    }

    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    void labelsAreThoseOfTheTableBesideThem()
    {
        drawLeaf("d2/sub/b.png", 1);
        QCOMPARE(runCli({"apply", recipe_, "d1", "-o", "out", "--labels"}).status, 0);
        const QByteArray labels = readAll("out/labels/a.png.png");
        QVERIFY(
            runCli({"apply", recipe_, "d2", "-o", "out", "--labels"}).err.contains("areas of other photos"));
        QCOMPARE(runCli({"apply", recipe_, "typo", "-o", "out", "--labels", "--replace"}).status, 1);
        QCOMPARE(readAll("out/labels/a.png.png"), labels);
        QCOMPARE(runCli({"apply", recipe_, "d2", "-o", "out", "--labels", "--replace"}).status, 0);
        QVERIFY(readAll("out/labels/a.png.png") != labels);
        QCOMPARE(runCli({"apply", recipe_, "d1", "-o", "out", "--labels", "--replace"}).status, 0);
        QCOMPARE(readAll("out/labels/a.png.png"), labels);
        QVERIFY(!QFile::exists("out/labels/sub"));

        runCli({"apply", recipe_, "d1", "-o", "out"});
        QCOMPARE(readAll("out/labels/a.png.png"), labels);
        runCli({"apply", recipe_, "d2", "-o", "out", "--replace"});
        QVERIFY(!QFile::exists("out/labels"));
    }

    void theTableOfAnotherRecipeIsReplacedOnlyOnRequest()
    {
        runCli({"apply", recipe_, "d1", "-o", "out"});
        const QByteArray table = readAll("out/areas.csv");
        QVERIFY(runCli({"apply", otherRecipe_, "d1", "-o", "out"})
                    .err.contains("another recipe. Choose another folder, or add --replace"));
        QCOMPARE(readAll("out/areas.csv"), table);
        QCOMPARE(runCli({"apply", otherRecipe_, "d1", "-o", "out", "--replace"}).status, 0);
        QVERIFY(readAll("out/areas.csv") != table);

        writeAll("out/areas.csv", table + "my note\n");
        QVERIFY(
            runCli({"apply", recipe_, "d1", "-o", "out", "--replace"}).err.contains("it was changed after"));
        QCOMPARE(readAll("out/areas.csv"), table + "my note\n");
    }

    void aSecondWriterIsKeptOutAndNamed()
    {
        const ResultFolder first("out", "batch", {});
        const CliResult second = runCli({"apply", recipe_, "d1", "-o", "out"});
        QVERIFY2(second.status == 1 &&
                     second.err.contains(QString("process %1 on").arg(QCoreApplication::applicationPid())),
                 qPrintable(second.err));
        QVERIFY(!QFile::exists("out/areas.csv"));
    }

    void theLockOfAnotherHostIsNamedAndExpires()
    {
        QDir().mkpath("out");
        writeAll("out/.swarmseg-study.lock", "4242\nswarmseg-cli\nnode17\n");
        QVERIFY(
            runCli(study("iris.csv", "out"))
                .err.contains("process 4242 on node17. If that has ended, remove out/.swarmseg-study.lock"));
        std::filesystem::last_write_time("out/.swarmseg-study.lock",
                                         std::filesystem::file_time_type::clock::now() -
                                             std::chrono::minutes(1));
        QCOMPARE(runCli(study("iris.csv", "out")).status, 0);
    }

    void masksReplaceTheEarlierOnesAndNothingElse()
    {
        runCli({"segment", photo_, "-k", "8", "--masks", "out"});
        writeAll("out/9-mask.png", "mine");
        writeAll("out/7-mask.png", "retouched");
        QCOMPARE(runCli({"segment", photo_, "-k", "3", "--masks", "out"}).status, 0);
        const QStringList left{"1-mask.png", "2-mask.png", "3-mask.png", "7-mask.png", "9-mask.png"};
        QCOMPARE(filesIn("out"), left);
        QVERIFY(runCli({"segment", photo_, "-k", "7", "--masks", "out"})
                    .err.contains("7-mask.png\": it was changed"));
        QCOMPARE(filesIn("out"), left);
        QCOMPARE(runCli({"segment", photo_, "-k", "1", "--mask", "out/3-mask.png", "--masks", "out"}).status,
                 0);
        QVERIFY(QFile::exists("out/3-mask.png") && !QFile::exists("out/2-mask.png"));
    }

    void aListCannotReachOutOfItsFolder()
    {
        QDir().mkpath("out");
        writeAll("out/.swarmseg-masks", R"({"file": "../iris.csv"})");
        QCOMPARE(runCli({"segment", "d1/a.png", "--masks", "out"}).status, 0);
        QVERIFY(QFile::exists("iris.csv"));
    }

    void aComparisonReplacesTheEarlierOneAndNothingElse()
    {
        runCli({"compare", photo_, "-a", "swap,bat", "--budget", "20", "-o", "out"});
        QCOMPARE(runCli({"compare", "iris.csv", "-a", "swap,aco", "--budget", "20", "-o", "out"}).status, 0);
        QVERIFY(QFile::exists("out/c-aco.png") && !QFile::exists("out/c-bat.png"));
        writeAll("d1/table.csv", "mine");
        QVERIFY(runCli({"compare", "iris.csv", "-o", "d1"}).err.contains("no record of writing it"));
        QCOMPARE(filesIn("d1"), (QStringList{"a.png", "table.csv"}));
    }

    void aBatchMeasuresOrNamesEveryFile()
    {
        for (const char* name : {"d1/b.jpe", "d1/IMG_0001", "d1/out/labels/mine.scan"}) {
            drawLeaf(name, 2);
        }
        QFile::link("../d2", "d1/linked");
        QFile::link("..", "d1/up");
        QFile::link("../d1", "d2/back");
        writeAll("d1/notes.txt", "text");
        writeAll("d1/._a.png", "a Mac's");
        runCli({"segment", "d1/a.png", "-k", "2", "--masks", "d1/masks", "--cutouts", "d1/cut", "--labels",
                "d1/l.png", "-o", "d1/flat.jpg"});

        const CliResult result = runCli({"apply", recipe_, "d1", "-o", "d1/out", "--labels", "--json"});
        QCOMPARE(result.json()["measured"].toInt(), 5);
        QVERIFY(readAll("d1/out/areas.csv").contains("d1/linked/a.png"));
        for (const char* name :
             {"notes.txt", "._a.png", "1-mask.png", "2-cutout.png", "l.png", "flat.jpg", "up", "back"}) {
            QVERIFY2(result.err.contains(QString("/%1\"").arg(name)), name);
        }
        QCOMPARE(runCli({"apply", recipe_, "d1", "-o", "d1/out", "--labels", "--json"}).json(),
                 result.json());
        QCOMPARE(runCli({"apply", recipe_, "d1/cut", "-o", "cut", "--json"}).json()["measured"].toInt(), 2);
    }

    void namesNeedNotBeUtf8()
    {
        std::filesystem::create_directory("latin");
        std::filesystem::rename("d1/a.png", "latin/B\xE4r.png");
        std::filesystem::rename("d2/a.png", "latin/B\xF6r.png");
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(runCli({"apply", recipe_, "latin", "-o", "out", "--labels"}).status, 0);
            const QString table = readTextFile("out/areas.csv").c_str();
            QVERIFY(table.contains(R"(latin/B\xE4r.png,)") && table.contains(R"(latin/B\xF6r.png,)"));
            QVERIFY(OpenFile("out/labels/B\xE4r.png.png").readAll() !=
                    OpenFile("out/labels/B\xF6r.png.png").readAll());
        }
        QCOMPARE(readAll("out/.progress").count('\n'), 2);

        // A project in such a folder, on such a photo.
        const QString script =
            R"(cd latin; mkdir $'\xE9'; cd $'\xE9'; "$0" segment ../B$'\xE4'r.png --save-project $'\xFC'.swarmseg --masks . >o && "$0" segment $'\xFC'.swarmseg >o)";
        QCOMPARE(QProcess::execute("bash", {"-c", script, SWARMSEG_CLI}), 0);
        QVERIFY(std::filesystem::exists("latin/\xE9/\xFC.swarmseg") &&
                std::filesystem::exists("latin/\xE9/1-mask.png"));
        std::filesystem::remove_all(std::filesystem::current_path() / "latin");
        std::filesystem::remove_all("out");
    }

    void aPipeIsWrittenToAndStaysOne()
    {
        for (const QString name : {"pipe.png", "pipe.tif"}) {
            QCOMPARE(mkfifo(qPrintable(name), 0600), 0);
            QProcess reader;
            reader.start("cat", {name});
            QCOMPARE(runCli({"segment", "d1/a.png", "-o", name}).status, 0);
            QVERIFY(reader.waitForFinished() && std::filesystem::is_fifo(name.toStdString()));
            QCOMPARE(QImage::fromData(reader.readAll()).size(), QSize(200, 100));
        }
    }

    void aStudyMovesWithItsInputsOrWithout()
    {
        QFile::copy("iris.csv", "d1/iris.csv");
        QCOMPARE(runCli(study("d1/iris.csv", "d1/study")).status, 0);
        const QByteArray twoRuns = readAll("d1/study/runs.csv").split('\n').first(3).join('\n') + '\n';
        for (const auto& [from, to, folder] :
             {std::tuple("d1", "moved", "moved/study"), {"moved/study", "d2/alone", "d2/alone"}}) {
            QVERIFY(QDir().rename(from, to));
            const QDir moved(folder);
            writeAll(moved.filePath("runs.csv"), twoRuns);
            QCOMPARE(runCli({"study", moved.filePath("study.json"), "-o", folder}).err, "");
            QCOMPARE(readAll(moved.filePath("runs.csv")).count('\n'), 5);
        }
        QCOMPARE(runCli(study("iris.csv", "d2/alone")).err, "");
    }

    void aStudyNeverDropsWhatItDidNotWrite()
    {
        runCli(study("iris.csv", "out"));
        const QByteArray whole = readAll("out/runs.csv");
        const QByteArray first = whole.split('\n').at(1);
        const QByteArray twoRuns = whole.split('\n').first(3).join('\n') + '\n';
        for (const QByteArray& edited : QByteArrayList{
                 whole + first + '\n', whole + first, whole + "a note", twoRuns + "3" + first.mid(1) + '\n',
                 QByteArray(whole).replace("run,", "mine,run,").replace("\n", "\nx,").chopped(2)}) {
            writeAll("out/runs.csv", edited);
            QVERIFY2(runCli(study("iris.csv", "out")).err.contains("would be lost"), edited.constData());
            QCOMPARE(readAll("out/runs.csv"), edited);
        }
        writeAll("d1/summary.md", "mine");
        QVERIFY(runCli(study("iris.csv", "d1")).err.contains("summary.md"));
        QCOMPARE(filesIn("d1"), (QStringList{"a.png", "summary.md"}));
    }

    void aReportLeavesNoOldPlotsAndIsValidLatex()
    {
        QFile::rename("iris.csv", "Bär 写_1.csv");
        runCli(study("Bär 写_1.csv", "out"));
        const qsizetype plots = filesIn("out/plots").size();
        QCOMPARE(runCli(study("Bär 写_1.csv", "out") << "--measure" << "search_mse_estimate").status, 0);
        QCOMPARE(filesIn("out/plots").size(), plots);
        QVERIFY(
            readAll("out/summary.tex")
                .contains(
                    R"(Bär \ifdefined\Umathcode 写\else[U+5199]\fi{}\_1.csv, k = 3: Summary of Before polish)"));
    }
};

QTEST_GUILESS_MAIN(FoldersTest)
#include "folders_test.moc"
