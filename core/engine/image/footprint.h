#pragma once

#include "core/engine/image/photo.h"

#include <limits>
#include <vector>

namespace swarmseg {

/// Sums over the pixels of a piece or a region.
struct Footprint {
    std::int64_t pixels = 0;
    std::array<std::int64_t, 3> colorSums{};
    std::array<std::int64_t, 2> placeSums{};
    /// The first and the last column, and row.
    std::array<int, 2> lowest{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    std::array<int, 2> highest{};

    Footprint& operator+=(const Footprint& other);

    Color color() const { return meanColor(colorSums, pixels); }
    /// The mean x for axis 0, and the mean y for 1.
    double place(std::size_t axis) const
    {
        return static_cast<double>(placeSums[axis]) / static_cast<double>(pixels);
    }
    int extent(std::size_t axis) const { return highest[axis] - lowest[axis] + 1; }
};

/// That of piece n is at n - 1.
std::vector<Footprint> footprintsOf(const Photo& photo, const PieceMap& pieces, int count);

std::vector<Color> colorsOf(const std::vector<Footprint>& footprints);

} // namespace swarmseg
