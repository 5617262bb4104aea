#pragma once

#include <vector>

namespace swarmseg {

/// How the energies of a cell become its few coordinates. Centres that were found along these axes mean the
/// same on any photo that is measured along them.
struct TextureAxes {
    static constexpr int count = 8;
    static constexpr int maxCellSide = 256;

    int cellSide = 0;                ///< In pixels; 0 while there are no axes.
    std::vector<float> weights = {}; ///< One axis after another, each with a weight for every energy.

    bool operator==(const TextureAxes&) const = default;

    /// Whether the cell is a power of two and there is a weight for each of its energies.
    bool isValid() const;
};

} // namespace swarmseg
