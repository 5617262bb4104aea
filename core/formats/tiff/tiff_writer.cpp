#include "core/formats/tiff/tiff_writer.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/own_pictures.h"
#include "core/formats/tiff/geotiff.h"

#include <QIODevice>
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

void writePalette(const TiffFile& tiff, const std::vector<Color>& colors)
{
    std::array<std::array<std::uint16_t, 256>, 3> map{};
    for (std::size_t index = 0; index < colors.size(); ++index) {
        for (std::size_t channel = 0; channel < map.size(); ++channel) {
            map[channel][index + 1] = static_cast<std::uint16_t>(257 * colors[index][channel]);
        }
    }
    TIFFSetField(tiff.get(), TIFFTAG_COLORMAP, map[0].data(), map[1].data(), map[2].data());
}

/// A calibration is written as ImageJ writes it, which other programs for microscopes read too.
void writeScale(const TiffFile& tiff, const ImageFacts& facts)
{
    const std::optional<PixelDensity> calibration =
        facts.georeference.empty() ? facts.calibration : std::nullopt;
    if (const std::optional<PixelDensity>& density = calibration ? calibration : facts.dpi) {
        TIFFSetField(tiff.get(), TIFFTAG_XRESOLUTION, density->across);
        TIFFSetField(tiff.get(), TIFFTAG_YRESOLUTION, density->down);
        TIFFSetField(tiff.get(), TIFFTAG_RESOLUTIONUNIT, calibration ? RESUNIT_NONE : RESUNIT_INCH);
    }
    if (calibration) {
        const std::string description =
            "ImageJ=1.11a\nunit=" + (calibration->unit == "µm" ? "micron" : calibration->unit) + "\n";
        TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, description.c_str());
    }
    if (!facts.georeference.empty()) {
        writeGeoreference(tiff, facts.georeference);
        writeNoData(tiff, "0");
    }
}

} // namespace

void writeClassTiff(QIODevice& device, const ClassMap& classes, const ImageFacts& facts,
                    const std::stop_token& cancel)
{
    const bool indexed = classes.classCount() <= maxClusters;
    const TiffFile tiff(device);
    for (const auto& [tag, value] :
         {std::pair(TIFFTAG_IMAGEWIDTH, classes.width()),
          {TIFFTAG_IMAGELENGTH, classes.height()},
          {TIFFTAG_BITSPERSAMPLE, indexed ? 8 : 16},
          {TIFFTAG_SAMPLESPERPIXEL, 1},
          {TIFFTAG_ROWSPERSTRIP, 64},
          {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
          {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
          {TIFFTAG_ZIPQUALITY, 1},
          {TIFFTAG_PHOTOMETRIC, indexed ? PHOTOMETRIC_PALETTE : PHOTOMETRIC_MINISBLACK}}) {
        TIFFSetField(tiff.get(), tag, value);
    }
    TIFFSetField(tiff.get(), TIFFTAG_SOFTWARE, std::string(writerName).c_str());
    if (indexed) {
        writePalette(tiff, classes.colors());
    }
    writeScale(tiff, facts);

    std::vector<ClassId> row(classes.width());
    std::vector<std::uint8_t> indices(row.size());
    bool isSound = true;
    for (int y = 0; y < classes.height() && isSound; ++y) {
        throwIfCancelled(cancel);
        classes.readRow(y, row);
        std::ranges::copy(row, indices.begin());
        isSound = TIFFWriteScanline(tiff.get(), indexed ? static_cast<void*>(indices.data()) : row.data(), y,
                                    0) >= 0;
    }
    if (!isSound || TIFFFlush(tiff.get()) == 0) {
        throw Refusal("libtiff cannot write it");
    }
}

} // namespace swarmseg
