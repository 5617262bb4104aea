#include "core/formats/tiff/tiff_writer.h"

#include "core/engine/base/errors.h"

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

/// `palette` is null for grey.
template <typename Sample>
void writeSamples(QIODevice& device, const NumberRows& numbers, const std::vector<Color>* palette,
                  const ImageFacts& facts, const Provenance& provenance, const std::stop_token& cancel)
{
    const TiffFile tiff(device);
    for (const auto& [tag, value] :
         {std::pair(TIFFTAG_IMAGEWIDTH, numbers.width),
          {TIFFTAG_IMAGELENGTH, numbers.height},
          {TIFFTAG_BITSPERSAMPLE, std::numeric_limits<Sample>::digits},
          {TIFFTAG_SAMPLESPERPIXEL, 1},
          {TIFFTAG_ROWSPERSTRIP, 64},
          {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
          {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
          {TIFFTAG_ZIPQUALITY, 1},
          {TIFFTAG_PHOTOMETRIC, palette != nullptr ? PHOTOMETRIC_PALETTE : PHOTOMETRIC_MINISBLACK}}) {
        TIFFSetField(tiff.get(), tag, value);
    }
    TIFFSetField(tiff.get(), TIFFTAG_SOFTWARE, provenance.text().c_str());
    if (palette != nullptr) {
        writePalette(tiff, *palette);
    }
    writeScale(tiff, facts);

    std::vector<std::uint32_t> row(numbers.width);
    std::vector<Sample> samples(row.size());
    bool isSound = true;
    for (int y = 0; y < numbers.height && isSound; ++y) {
        throwIfCancelled(cancel);
        numbers.read(y, row);
        std::ranges::copy(row, samples.begin());
        isSound = TIFFWriteScanline(tiff.get(), samples.data(), y, 0) >= 0;
    }
    if (!isSound || TIFFFlush(tiff.get()) == 0) {
        throw Refusal("libtiff cannot write it");
    }
}

} // namespace

void writeClassTiff(QIODevice& device, const ClassMap& classes, const ImageFacts& facts,
                    const Provenance& provenance, const std::stop_token& cancel)
{
    const auto read = [&](int y, std::span<std::uint32_t> numbers) {
        std::vector<ClassId> row(numbers.size());
        classes.readRow(y, row);
        std::ranges::copy(row, numbers.begin());
    };
    const NumberRows numbers{classes.width(), classes.height(),
                             static_cast<std::uint32_t>(classes.classCount()), read};
    classes.classCount() <= maxClusters
        ? writeSamples<std::uint8_t>(device, numbers, &classes.colors(), facts, provenance, cancel)
        : writeNumberTiff(device, numbers, facts, provenance, cancel);
}

void writeNumberTiff(QIODevice& device, const NumberRows& numbers, const ImageFacts& facts,
                     const Provenance& provenance, const std::stop_token& cancel)
{
    const auto write = std::in_range<std::uint16_t>(numbers.highest) ? writeSamples<std::uint16_t>
                                                                     : writeSamples<std::uint32_t>;
    write(device, numbers, nullptr, facts, provenance, cancel);
}

} // namespace swarmseg
