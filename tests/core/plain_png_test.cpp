#include "core/image/plain_png.h"
#include "core/io/pictures.h"
#include "core/io/png_encoder.h"
#include "tests/support/fixtures.h"

#include <QBuffer>
#include <QTest>
#include <random>
#include <sstream>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

/// Random bytes under each of the five filters in turn.
QByteArray randomPng(int width, int height, PngEncoder::Kind kind)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    PngEncoder(file, width, height, kind, 8).writeRows([](int top, int count, std::span<std::uint8_t> rows) {
        std::mt19937 random(top);
        std::ranges::generate(rows, [&] { return random() % (top == 0 ? 256 : 3); });
        for (int y = 0; y < count; ++y) {
            rows[y * (rows.size() / count)] = (top + y + 4) % 5;
        }
    });
    return file.data();
}

std::optional<Photo> readPlain(const QByteArray& file)
{
    std::istringstream stream(file.toStdString());
    return readPlainPng(stream);
}

void checkAgainstLibpng(const QByteArray& file)
{
    const Photo ours = readPlain(file).value_or(landscape(2, 2));
    const Photo theirs = toPhoto(QImage::fromData(file));
    QVERIFY(std::ranges::equal(ours.colors().pixels(), theirs.colors().pixels()));
    QVERIFY(std::ranges::equal(ours.alpha().pixels(), theirs.alpha().pixels()));
}

} // namespace

class PlainPngTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatLibpngDoes()
    {
        for (const auto& [width, height] : {std::pair(1, 1), {3, 11}, {701, 333}, {40'000, 6}}) {
            checkAgainstLibpng(randomPng(width, height, PngEncoder::Kind::Rgba));
        }
        checkAgainstLibpng(readAll(sourceFile("sample_images/coffee.png")));
        checkAgainstLibpng(readAll(formatFile("ref_rgb.png")));
    }

    void leavesOtherKindsAndAnyFaultAlone()
    {
        QVERIFY(!readPlain(randomPng(5, 5, PngEncoder::Kind::Grey)));
        QVERIFY(!readPlain(readAll(formatFile("png_interlaced.png"))));
        QVERIFY(!readPlain(readAll(formatFile("png_rgb16.png"))));
        const QByteArray whole = randomPng(9, 7, PngEncoder::Kind::Rgba);
        for (qsizetype at = 8; at < whole.size() - 12; ++at) {
            QByteArray flipped = whole;
            flipped[at] = static_cast<char>(whole[at] ^ 0x10);
            QVERIFY(!readPlain(flipped) && !readPlain(whole.left(at)));
        }
    }
};

QTEST_GUILESS_MAIN(PlainPngTest)
#include "plain_png_test.moc"
