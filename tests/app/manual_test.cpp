#include "tests/support/fixtures.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>
#include <filesystem>

using namespace swarmseg::test;

namespace {

/// The first group of each match.
QStringList capturesIn(const QString& text, const QString& pattern)
{
    QStringList captures;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption).globalMatch(text)) {
        captures.append(match.captured(1));
    }
    return captures;
}

} // namespace

/// What the manual shows must work as it is printed.
class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << sourceFile("README.md");
        for (const QFileInfo& page : QDir(sourceFile("docs")).entryInfoList({"*.md"})) {
            QTest::newRow(qPrintable(page.fileName())) << page.filePath();
        }
    }

    /// In order, in a folder with what the package installs. Those that build or install are left out.
    void itsCommandsRun()
    {
        QFETCH_GLOBAL(const QString, page);
        QStringList blocks = capturesIn(readAll(page), "```sh\\n(.*?)```");
        blocks.removeIf([](const QString& block) {
            return block.contains(QRegularExpression("scripts/|cmake |/usr/share/"));
        });
        const QTemporaryDir folder;
        for (const char* name : {"sample_images", "datasets", "examples"}) {
            std::filesystem::copy(sourceFile(name).toStdString(), folder.filePath(name).toStdString(),
                                  std::filesystem::copy_options::recursive);
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QFileInfo(SWARMSEG_CLI).path() + ":" + environment.value("PATH"));
        QProcess shell;
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(folder.path());
        shell.start("bash", {"-exo", "pipefail", "-c", blocks.join("")});
        QVERIFY(shell.waitForFinished(300'000));
        QVERIFY2(shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0,
                 shell.readAllStandardError().right(900).constData());
    }

    void itsLinksLeadSomewhere()
    {
        QFETCH_GLOBAL(const QString, page);
        for (const QString& link : capturesIn(readAll(page), "][(](?!http)([^) ]+)[)]")) {
            const QString name = link.section('#', 0, 0);
            const QString file = name.isEmpty() ? page : QFileInfo(page).dir().filePath(name);
            QStringList anchors = capturesIn(QString(readAll(file)).toLower(), "\\n#+ ([^\\n]*)");
            anchors.replaceInStrings(QRegularExpression("[^\\w -]"), "").replaceInStrings(" ", "-");
            QVERIFY2(QFile::exists(file) && (!link.contains('#') || anchors.contains(link.section('#', 1))),
                     qPrintable(link));
        }
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
