#pragma once

#include "core/engine/image/band_mapping.h"
#include "core/engine/image/color.h"
#include "core/engine/kernels/features.h"

#include <span>

namespace swarmseg {

/// Writes the three coordinates of each colour to `coordinates`, a colour every `stride` values.
void convertColors(std::span<const Color> colors, ColorSpace space, float* coordinates, std::size_t stride);

/// Likewise in place, for sRGB levels that need not be whole.
void convertLevels(std::span<float> coordinates, ColorSpace space, std::size_t stride);

/// Fills the first two axes of the tile: x and y times `positionScale`.
void describeByPlace(const Tile& tile, float positionScale);

/// Likewise, and three more with the colour.
void describeByPlaceAndColor(const Tile& tile, ColorSpace space, float positionScale);

/// Likewise with the level of each clustered band. One band fills three axes, as a grey does, and two leave
/// a third at 0. `space` converts the first three.
void describeByPlaceAndBands(const Tile& tile, const MappedBands& mapped, ColorSpace space,
                             float positionScale);

} // namespace swarmseg
