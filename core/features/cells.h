#pragma once

#include "core/kernels/pixel_features.h"

#include <vector>

namespace swarmseg {

/// A run of points that lie close together.
struct Cell {
    std::size_t size = 0;
    PixelPoint mean{};
    double scatter = 0; ///< Sum of squared distances to the mean; 0 only if the points are all the same.
};

/// Splits `points` into `count` cells, or into one for each distinct point if those are fewer, and reorders
/// them cell after cell. Cells that follow each other are mostly neighbours.
std::vector<Cell> splitIntoCells(std::span<PixelPoint> points, int count);

} // namespace swarmseg
