#include "tests/support/fixtures.h"
#include "tests/support/readers.h"

#include <QDir>
#include <QTest>
#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

class DamagedFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void areReadOrRefused_data()
    {
        QTest::addColumn<QByteArray>("whole");
        for (const QFileInfo& file : QDir(sourceFile("tests/data/readers")).entryInfoList(QDir::Files)) {
            QTest::newRow(qPrintable(file.fileName())) << readAll(file.filePath());
        }
        for (const char* image : {"instruments/channels.ome.tif", "instruments/stack_imagej.tif",
                                  "instruments/nodata_9999.tif", "formats/jpeg_orientation_6.jpg"}) {
            QTest::newRow(image) << readAll(sourceFile("tests/data/") + image);
        }
    }

    /// A quick, seeded cousin of scripts/fuzz.
    void areReadOrRefused()
    {
        QFETCH(const QByteArray, whole);
        QCOMPARE_GT(feedToReaders(whole), 0);
        const QByteArrayList pieces{"", "0", "-1", "1e308", "9999999999", ",", "\n", "\"", "null", "\xFF"};
        std::mt19937 random(1);
        const auto below = [&](qsizetype limit) { return static_cast<qsizetype>(random() % limit); };
        for (int trial = 0; trial < 150; ++trial) {
            const qsizetype at = below(whole.size());
            const qsizetype length = below(5);
            const QByteArray damaged = QByteArray(whole).replace(at, length, pieces[below(pieces.size())]);
            QVERIFY_THROWS_NO_EXCEPTION(feedToReaders(trial % 10 == 0 ? damaged.left(at) : damaged));
        }
    }
};

QTEST_GUILESS_MAIN(DamagedFilesTest)
#include "damaged_files_test.moc"
