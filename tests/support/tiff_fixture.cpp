#include "tests/support/tiff_fixture.h"

#include "core/formats/tiff/geotiff.h"
#include "tests/support/fixtures.h"

#include <QFile>
#include <QIODevice>
#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

namespace swarmseg::test {
namespace {

std::vector<std::uint8_t> encodedRow(const std::vector<double>& values, int bits, char format)
{
    std::vector<std::uint8_t> bytes((values.size() * bits + 7) / 8);
    if (format == 'f') {
        const std::map<int, int> types{{16, CV_16F}, {32, CV_32F}, {64, CV_64F}};
        cv::Mat row(1, static_cast<int>(values.size()), types.at(bits), bytes.data());
        cv::Mat(values).reshape(1, 1).convertTo(row, row.type());
        return bytes;
    }
    for (std::size_t bit = 0; bit < values.size() * bits; ++bit) {
        const auto value = static_cast<std::uint64_t>(static_cast<std::int64_t>(values[bit / bits]));
        // Whole bytes are little-endian, and packed samples begin at their highest bit.
        bytes[bit / 8] |= bits % 8 == 0 ? (value >> bit % bits & 1U) << bit % 8
                                        : (value >> (bits - 1 - bit % bits) & 1U) << (7 - bit % 8);
    }
    return bytes;
}

void describe(const TiffFile& tiff, const TiffFixture& fixture)
{
    const std::map<char, int> formats{
        {'f', SAMPLEFORMAT_IEEEFP}, {'i', SAMPLEFORMAT_INT}, {'u', SAMPLEFORMAT_UINT}};
    const int format = formats.at(fixture.format);
    for (const auto& [tag, number] :
         {std::pair(TIFFTAG_IMAGEWIDTH, fixture.width),
          {TIFFTAG_IMAGELENGTH, fixture.height},
          {TIFFTAG_BITSPERSAMPLE, fixture.bits},
          {TIFFTAG_SAMPLESPERPIXEL, fixture.samples},
          {TIFFTAG_SAMPLEFORMAT, format},
          {TIFFTAG_ORIENTATION, fixture.orientation},
          {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
          {TIFFTAG_PLANARCONFIG, fixture.separatePlanes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
          {TIFFTAG_PHOTOMETRIC, fixture.isRgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK}}) {
        TIFFSetField(tiff.get(), tag, number);
    }
    if (fixture.tileSide > 0) {
        TIFFSetField(tiff.get(), TIFFTAG_TILEWIDTH, fixture.tileSide);
    }
    TIFFSetField(tiff.get(), fixture.tileSide > 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                 fixture.tileSide > 0 ? fixture.tileSide : 32);
    TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, fixture.description.c_str());
    if (fixture.resolution > 0) {
        TIFFSetField(tiff.get(), TIFFTAG_XRESOLUTION, fixture.resolution);
        TIFFSetField(tiff.get(), TIFFTAG_YRESOLUTION, fixture.resolution);
    }
    writeGeoreference(tiff, fixture.georeference);
}

} // namespace

void TiffFixture::write(const QString& file, const std::function<double(int, int, int)>& value) const
{
    QFile device(file);
    device.open(QIODevice::ReadWrite | QIODevice::Truncate);
    const std::unique_ptr<TiffFile> tiff = std::make_unique<TiffFile>(device);
    const int columns = tileSide > 0 ? tileSide : width;
    const int rows = tileSide > 0 ? tileSide : 32;
    const int across = (width + columns - 1) / columns;
    const int inPlane = across * ((height + rows - 1) / rows);
    const int together = separatePlanes ? 1 : samples;
    for (int page = 0; page < pages; ++page) {
        describe(*tiff, *this);
        for (int chunk = 0; chunk < inPlane * samples / together; ++chunk) {
            std::vector<std::uint8_t> bytes;
            const int top = chunk % inPlane / across * rows;
            for (int y = top; y < (tileSide > 0 ? top + rows : std::min(top + rows, height)); ++y) {
                std::vector<double> row(static_cast<std::size_t>(columns) * together);
                for (int index = 0; index < columns * together; ++index) {
                    row[index] = value(page + chunk / inPlane + index % together,
                                       chunk % across * columns + index / together, y);
                }
                bytes.append_range(encodedRow(row, bits, format));
            }
            (tileSide > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff->get(), chunk, bytes.data(),
                                                                          std::ssize(bytes));
        }
        TIFFWriteDirectory(tiff->get());
    }
}

QString instrumentFile(const QString& name)
{
    return sourceFile("tests/data/instruments/" + name);
}

} // namespace swarmseg::test
