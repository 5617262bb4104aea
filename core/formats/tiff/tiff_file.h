#pragma once

#include "core/formats/files/open_file.h"

#include <QIODevice>
#include <cstdint>
#include <memory>
#include <string>
#include <tiffio.h>
#include <utility>
#include <vector>

namespace swarmseg {

/// A TIFF, open at one directory. Not shared between threads. Everything here throws `Refusal`.
class TiffFile {
public:
    explicit TiffFile(const OpenFile& file, int directory = 0);

    /// An empty one, to be written into `device`.
    explicit TiffFile(QIODevice& device);

    TIFF* get() const { return tiff_.get(); }

    /// False at the end, and at a directory that is cut off.
    // NOLINTNEXTLINE(readability-make-member-function-const): it changes what the other functions give
    bool next() { return TIFFReadDirectory(get()) != 0; }

    /// One of the tags that libtiff knows as a single value of that type.
    template <typename Value>
    Value field(std::uint32_t tag, Value otherwise = {}) const
    {
        TIFFGetField(get(), tag, &otherwise);
        return otherwise;
    }

    /// One that it does not know, or knows as a list. Empty if it is missing or of another size.
    template <typename Value>
    std::vector<Value> list(std::uint32_t tag) const
    {
        const auto [values, count] = untypedList(tag, sizeof(Value));
        return {static_cast<const Value*>(values), static_cast<const Value*>(values) + count};
    }

    std::string text(std::uint32_t tag) const;

    int width() const { return static_cast<int>(field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)); }
    int height() const { return static_cast<int>(field<std::uint32_t>(TIFFTAG_IMAGELENGTH)); }
    int samples() const { return field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1); }
    int bits() const { return field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1); }
    int sampleFormat() const { return field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT); }
    int photometric() const { return field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK); }
    int orientation() const { return field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT); }
    bool hasSeparatePlanes() const
    {
        return field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    }

    /// For each sample beyond those of its colour, what the file says that it is.
    std::vector<std::uint16_t> extraSamples() const { return list<std::uint16_t>(TIFFTAG_EXTRASAMPLES); }

    /// Its strips or tiles.
    int chunkCount() const;

    /// Refuses unless all of them lie within the file.
    void requireWhole() const;

    /// Whether some were never written, as GDAL leaves those that hold no data.
    bool hasEmptyChunks() const;

private:
    std::pair<const void*, std::size_t> untypedList(std::uint32_t tag, std::size_t size) const;

    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

} // namespace swarmseg
