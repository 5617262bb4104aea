#pragma once

#include "core/engine/image/bands.h"

#include <cstdint>
#include <vector>

namespace swarmseg {

/// For each band, the range that shows it well. A photo keeps its usual look; other data is stretched, but
/// not by its hot pixels. `alpha` is empty, or tells which pixels count.
std::vector<ValueRange> suitableRanges(const Bands& bands, const Raster<std::uint8_t>& alpha);

} // namespace swarmseg
