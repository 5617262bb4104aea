// The files in tests/data/released were written by the version that their folder is named after.
#include "tests/support/fixtures.h"

#include <QByteArray>
#include <QByteArrayList>
#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <QString>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class ReleasedFilesTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    QDir released_{sourceFile("tests/data/released/0.1.0")};

    void copyWithRoot(const QString& name) const
    {
        writeAll(folder_.filePath(name),
                 readAll(released_.filePath(name))
                     .replace("@ROOT@", QDir(sourceFile("")).absolutePath().toUtf8()));
    }

    /// Without the flag that the released version did not have.
    static QByteArray areasIn(const QString& folder)
    {
        return readMeasures(folder + "/areas.csv").replace(",light\n", ",\n");
    }

private Q_SLOTS:
    void initTestCase() { QDir::setCurrent(released_.path()); }

    void recipesGiveTheSameAreas_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"position", "plain", "edited"}) {
            QTest::newRow(name) << name;
        }
    }

    void recipesGiveTheSameAreas()
    {
        QFETCH(const QString, name);
        QCOMPARE(runCli({"apply", name + ".json", "photos", "-o", folder_.filePath(name)}).status, 0);
        QCOMPARE(areasIn(folder_.filePath(name)), readAll(name + "-areas.csv"));
    }

    /// A key holds the path and the time of the photo, so it is made here as that version made it.
    void aBatchGoesOnWithoutReadingFinishedPhotos()
    {
        for (const QString name : {"position", "plain"}) {
            const QFileInfo photo("photos/a.png");
            const QString state =
                QString("%1 %2 0 ").arg(photo.size()).arg(photo.lastModified().toMSecsSinceEpoch()) +
                photo.absoluteFilePath();
            const QByteArray key =
                QCryptographicHash::hash(readAll(name + ".json") + state.toUtf8(), QCryptographicHash::Sha1)
                    .toHex();
            const QString out = folder_.filePath("resumed-" + name);
            QDir().mkpath(out);
            writeAll(out + "/.progress", readAll("progress").replace("@KEY@", key));
            writeAll(out + "/areas.csv", readAll(name + "-areas.csv"));
            QVERIFY(runCli({"apply", "edited.json", "photos", "-o", out}).err.contains("another recipe"));
            QCOMPARE(runCli({"apply", name + ".json", "photos", "-o", out}).status, 0);
            const QByteArrayList rows = areasIn(out).split('\n');
            QVERIFY2(rows[1].startsWith("photos/a.png,1,Class 1,828,"), rows[1].constData());
            QCOMPARE(rows.mid(6), readAll(name + "-areas.csv").split('\n').mid(6));
        }
    }

    void aStudyResumesToTheSameErrors()
    {
        QDir().mkpath(folder_.filePath("study"));
        copyWithRoot("study/study.json");
        copyWithRoot("study/runs.csv");
        writeAll(folder_.filePath("study/summary.md"), "Of version 0.1, which kept no list of its files.");
        const QString runs = folder_.filePath("study/runs.csv");
        const QByteArrayList before = readAll(runs).split('\n');
        writeAll(runs, before.first(6).join('\n') + '\n');
        QCOMPARE(runCli({"study", folder_.filePath("study/study.json"), "-o", folder_.filePath("study")}).err,
                 "");
        const QByteArrayList after = readAll(runs).split('\n');
        QCOMPARE(after.size(), before.size());
        const auto cell = [](const QByteArrayList& rows, qsizetype row, const QByteArray& column) {
            const QByteArrayList names = rows[0].split(',');
            return rows[row].split(',').crbegin()[names.size() - 1 - names.indexOf(column)];
        };
        for (qsizetype row = 1; row < 6; ++row) { // All but the path of the input, which is now relative.
            for (const QByteArray& column : before[0].split(',').mid(2)) {
                QCOMPARE(cell(after, row, column), cell(before, row, column));
            }
        }
        for (qsizetype row = 1; row + 1 < before.size(); ++row) {
            QCOMPARE_LT(
                std::abs(cell(after, row, "mse").toDouble() / cell(before, row, "mse").toDouble() - 1), 1e-5);
        }
    }
};

QTEST_GUILESS_MAIN(ReleasedFilesTest)
#include "released_files_test.moc"
