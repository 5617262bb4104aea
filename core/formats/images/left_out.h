// Which pixels of some bands count. Alpha is empty as long as all do.
#pragma once

#include "core/engine/image/bands.h"

#include <cstdint>
#include <optional>
#include <utility>

namespace swarmseg {

/// Removes a band, and gives it as alpha.
Raster<std::uint8_t> takeAlpha(Bands& bands, int band);

/// Of a band's samples, the share that are 0 or full scale, and the share that are the latter.
std::pair<double, double> sharesAtEnds(const Bands& bands, int band);

/// Clears the alpha of pixels that hold NaN, an infinity or `noData`.
void leaveOutMissing(const Bands& bands, std::optional<double> noData, Raster<std::uint8_t>& alpha);

/// Makes `alpha` opaque at that size, unless it has one.
void requireAlpha(Raster<std::uint8_t>& alpha, int width, int height);

} // namespace swarmseg
