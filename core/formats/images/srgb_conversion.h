#pragma once

#include "core/formats/files/open_file.h"

#include <optional>
#include <vips/vips8>

namespace swarmseg {

/// What HEIC and AVIF say of their colours in place of a profile: the code points of ITU-T H.273.
struct ColorTags {
    int primaries;
    int transfer;

    bool isHdr() const;
};

/// None if they say nothing, or sRGB.
std::optional<ColorTags> colorTagsOf(const OpenFile& file);

/// Grey or sRGB, and perhaps alpha after it. The depth stays, but CMYK and Lab get 8 bits. Not computed yet.
vips::VImage toSrgb(const vips::VImage& image, const std::optional<ColorTags>& tags);

} // namespace swarmseg
