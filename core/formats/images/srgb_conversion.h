#pragma once

#include <functional>
#include <optional>
#include <vips/vips8>

namespace swarmseg {

struct SrgbImage {
    vips::VImage pixels; ///< 8 bits a band: red, green, blue and perhaps alpha. Not computed yet.
    std::optional<int> whiteLevel;
};

/// Converts whatever `open` gives. A file is read from top to bottom once, so this may open it again.
SrgbImage toSrgb(const std::function<vips::VImage()>& open, std::optional<int> whiteLevel);

} // namespace swarmseg
