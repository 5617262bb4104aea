#pragma once

#include "core/engine/image/color.h"
#include "core/engine/kernels/features.h"

#include <span>

namespace swarmseg {

/// Writes the three coordinates of each colour to `coordinates`, a colour every `stride` values.
void convertColors(std::span<const Color> colors, ColorSpace space, float* coordinates, std::size_t stride);

/// Fills five axes of the tile: x and y times `positionScale`, then the colour.
void describeByPlaceAndColor(const Tile& tile, ColorSpace space, float positionScale);

} // namespace swarmseg
