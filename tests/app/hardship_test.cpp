#include "core/formats/files/memory_limit.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QImage>
#include <QProcess>
#include <QString>
#include <QTemporaryDir>
#include <QTest>
#include <csignal>
#include <sys/resource.h>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

std::function<void(QProcess&)> limited(decltype(RLIMIT_AS) resource, rlim_t most)
{
    return [=](QProcess& process) {
        process.setChildProcessModifier([=] {
            const rlimit limit{most, most};
            setrlimit(resource, &limit);
            std::signal(SIGXFSZ, SIG_IGN);
        });
    };
}

} // namespace

class HardshipTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<QTemporaryDir> folder_;
    QString photo_ = sourceFile("sample_images/coffee.png");

private Q_SLOTS:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void aFullDiskKeepsTheOldFile_data()
    {
        QTest::addColumn<QString>("option");
        for (const char* option :
             {"-o out.png", "-o out.jpg", "-o out.tif", "-o out.webp", "--labels out.png",
              "--save-recipe out.json", "--save-palette out.png", "--save-table out.csv"}) {
            QTest::newRow(option) << option;
        }
    }

    /// A limit on the size of files fails a write half-way, as a full disk does.
    void aFullDiskKeepsTheOldFile()
    {
        QFETCH(const QString, option);
        const QString file = folder_->filePath(option.section(' ', 1));
        const QStringList arguments{"segment", photo_, option.section(' ', 0, 0), file};
        QCOMPARE(runCli(arguments).status, 0);
        const QByteArray whole = readAll(file);
        for (const qsizetype room : {qsizetype{0}, whole.size() / 2, whole.size() - 1}) {
            const CliResult result = runCli(arguments, limited(RLIMIT_FSIZE, room));
            QVERIFY2(result.status == 1 && result.err.endsWith(file + "\": File too large.\n"),
                     qPrintable(result.err));
            QCOMPARE(readAll(file), whole);
        }
        QCOMPARE(QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void aStudyGoesOnAfterAFullDisk()
    {
        const QStringList arguments{"study", photo_, "-a", "kmeans", "--runs", "40", "-o", folder_->path()};
        const CliResult cut = runCli(arguments, limited(RLIMIT_FSIZE, 5000));
        QVERIFY2(cut.err.endsWith("runs.csv\": File too large.\n"), qPrintable(cut.err));
        const QByteArray saved = readAll(folder_->filePath("runs.csv")).split('\n').at(1);
        QCOMPARE(runCli(arguments).status, 0);
        QVERIFY(readAll(folder_->filePath("runs.csv")).contains(saved));
        QCOMPARE(readAll(folder_->filePath("runs.csv")).count('\n'), 41);
    }

    void aPhotoThatDoesNotFitGetsAMessage()
    {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("A sanitizer needs terabytes of address space.");
#endif
        QImage large(14'000, 14'000, QImage::Format_Mono);
        large.fill(0);
        large.save(folder_->filePath("large.png"));
        for (const rlim_t megabytes : {250, 400, 700}) {
            for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
                const CliResult result =
                    runCli({"segment", folder_->filePath("large.png")}, limited(resource, megabytes << 20U));
                QVERIFY2(result.status == 1 && result.err.contains("not enough memory"),
                         qPrintable(result.err));
            }
        }
    }

    void theTightestControlGroupSetsTheRoom()
    {
        const auto put = [&](const QString& file, const QByteArray& content) {
            QDir().mkpath(QFileInfo(folder_->filePath(file)).path());
            writeAll(folder_->filePath(file), content);
        };
        const auto room = [&] { return roomInControlGroups(folder_->path().toStdString()); };
        put("proc/self/cgroup", "0::/jobs/mine\n");
        put("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
        QVERIFY(!room());
        put("sys/fs/cgroup/jobs/memory.max", "1000\n");
        put("sys/fs/cgroup/jobs/memory.stat", "inactive_anon 7\nanon 300\nfile 600\n");
        QVERIFY(room() == 700U);

        // In a container of version 1, the group's own folder is mounted at the top.
        put("proc/self/cgroup", "5:pids:/docker/abc\n4:memory:/docker/abc\n");
        put("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n");
        put("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 100\n");
        QVERIFY(room() == 400U);
    }

    void aBatchGoesOnAfterAPhotoThatDoesNotFit()
    {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("A sanitizer needs terabytes of address space.");
#endif
        QImage large(12'000, 12'000, QImage::Format_Mono);
        large.fill(0);
        large.save(folder_->filePath("large.png"));
        const QString recipe = sourceFile("tests/data/released/0.1.0/plain.json");
        int shortOfMemory = 0;
        for (const rlim_t megabytes :
             {700, 850, 900, 950, 1000}) { // Some run out only once it has been read.
            const QString out = folder_->filePath(QString::number(megabytes));
            const CliResult result =
                runCli({"apply", recipe, folder_->filePath("large.png"), photo_, "--threads", "1", "-o", out},
                       limited(RLIMIT_AS, megabytes << 20U));
            QVERIFY2(readAll(out + "/areas.csv").contains("coffee.png"), qPrintable(result.err));
            shortOfMemory += result.err.contains("large.png\": there is not enough memory") ? 1 : 0;
        }
        QVERIFY(shortOfMemory > 0);
    }

    void filesAreTheSameInGermanyAndInAnyScript()
    {
        // Built here, since a missing locale would quietly be the C locale again.
        QCOMPARE(
            QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder_->filePath("de_DE.UTF-8")}),
            0);
        QProcess comma;
        comma.start("env", {"LOCPATH=" + folder_->path(), "LC_ALL=de_DE.UTF-8", "locale", "decimal_point"});
        QVERIFY(comma.waitForFinished());
        QCOMPARE(comma.readAll(), ",\n");

        const QString photo = folder_->filePath("фото 写真 صورة.png");
        QFile::copy(photo_, photo);
        const auto filesUnder = [&](const QString& locale) {
            const QDir folder(folder_->filePath("ü比 " + locale));
            const auto prepare = [&](QProcess& process) {
                QProcessEnvironment environment = process.processEnvironment();
                environment.insert("LC_ALL", locale);
                environment.insert("LOCPATH", folder_->path());
                process.setProcessEnvironment(environment);
            };
            runCli({"compare", photo, "-o", folder.path()}, prepare);
            runCli({"segment", photo, "--scale", "12.5/µm", "--save-recipe", folder.filePath("ρ.json")},
                   prepare);
            runCli({"apply", folder.filePath("ρ.json"), photo, "-o", folder.path()}, prepare);
            return QByteArrayList{readAll(folder.filePath("excess.svg")), readAll(folder.filePath("ρ.json")),
                                  readAll(folder.filePath("areas.csv"))};
        };
        const QByteArrayList plain = filesUnder("C");
        QVERIFY(!plain.contains(""));
        QCOMPARE(filesUnder("de_DE.UTF-8"), plain);
    }
};

QTEST_GUILESS_MAIN(HardshipTest)
#include "hardship_test.moc"
