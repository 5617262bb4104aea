#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

Photo read(const QString& file)
{
    return readPhoto(file.toStdString());
}

int alphaAt(const Photo& photo, std::size_t index)
{
    return photo.hasAlpha() ? photo.alpha().pixels()[index] : 255;
}

/// The larger of the mean differences in colour, where the reference shows, and in alpha.
double difference(const Photo& photo, const Photo& reference)
{
    double color = 0;
    double alpha = 0;
    double shown = 0;
    const std::size_t count = reference.colors().pixels().size();
    for (std::size_t i = 0; i < count; ++i) {
        alpha += std::abs(alphaAt(photo, i) - alphaAt(reference, i));
        for (std::size_t channel = 0; channel < 3 && alphaAt(reference, i) > 0; ++channel, ++shown) {
            color += std::abs(photo.colors().pixels()[i][channel] - reference.colors().pixels()[i][channel]);
        }
    }
    return std::max(color / shown, alpha / static_cast<double>(count));
}

} // namespace

class PhotoReaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheCorpus_data()
    {
        QTest::addColumn<QStringList>("fields");
        for (const QString& line :
             QString(readAll(formatFile("expected.tsv"))).split('\n', Qt::SkipEmptyParts).mid(1)) {
            QTest::newRow(qPrintable(line.section('\t', 0, 0))) << line.split('\t');
        }
    }

    void readsTheCorpus()
    {
        QFETCH(const QStringList, fields);
        const QString file = formatFile(fields[0]);
        if (fields[1] == "refuse") {
            const QString message = failureOf([&] { read(file); });
            QVERIFY2(message.contains(file), qPrintable(message));
            QVERIFY2(QString(message).remove(file).contains(QString(fields[2]).replace('-', ' ')),
                     qPrintable(message));
            return;
        }
        const Photo photo = read(file);
        if (fields[1] == "opens") {
            QCOMPARE(QString("%1x%2").arg(photo.width()).arg(photo.height()), fields[2]);
            return;
        }
        const Photo reference = read(formatFile(fields[1].section(':', 1)));
        QCOMPARE(QSize(photo.width(), photo.height()), QSize(reference.width(), reference.height()));
        QCOMPARE_LE(difference(photo, reference), fields[2].toDouble());
    }

    void agreesWithAnotherDecoder()
    {
        const QString file = formatFile("ref_rgba_soft.png");
        QCOMPARE(difference(read(file), toPhoto(QImage(file))), 0.0);
    }

    void tellsTheWhiteLevelOfADeepFile()
    {
        const auto whiteOf = [](const char* name) {
            return read(formatFile(name)).bands()->mapping.ranges.at(0).high;
        };
        QCOMPARE(whiteOf("tiff_grey16_12bit_values.tif"), 4095.0);
        QCOMPARE(whiteOf("tiff_grey16.tif"), 65535.0);
        QVERIFY(read(formatFile("ref_rgb.png")).bands() == nullptr);
    }

    void rereadsAnEditedFileWithAnOddName()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("png:scan %d.bmp[2]");
        writeAll(file, readAll(formatFile("edge_1x101.png")));
        QCOMPARE(read(file).width(), 1);
        writeAll(file, readAll(formatFile("bmp_rgb24.bmp")));
        QCOMPARE(read(file).width(), 157);
    }

    void namesWhatIsNotAFile()
    {
        QVERIFY(failureOf([] { read(formatFile("missing.png")); }).contains("No such file"));
        QVERIFY(failureOf([] { read(formatFile("")); }).contains("directory"));
    }
};

QTEST_GUILESS_MAIN(PhotoReaderTest)
#include "photo_reader_test.moc"
