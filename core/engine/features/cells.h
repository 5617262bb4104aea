#pragma once

#include <span>
#include <vector>

namespace swarmseg {

/// Groups of points that lie close together. Those that follow each other are mostly neighbours.
struct Cells {
    std::vector<float> means; ///< One after another.
    std::vector<double> sizes;
    /// The sum of squared distances to the means; 0 only if the points of each cell are all the same.
    double scatter = 0;
};

/// Splits `points` into `count` cells, or into one for each distinct point if those are fewer, and reorders
/// them cell after cell.
Cells splitIntoCells(std::span<float> points, std::size_t dimensions, int count);

} // namespace swarmseg
