#pragma once

#include "core/regions/watershed.h"

#include <vector>

namespace swarmseg {

/// Two regions become one. It names a piece of each, and those two touch.
struct Merge {
    std::uint16_t first;
    std::uint16_t second;
    float cost; ///< Never less than that of the merge before.
};

/// Joins the cheapest pair of neighbours until none is left. `classes` are the colour classes, 1 to `k`.
std::vector<Merge> mergePieces(const Pieces& pieces, const Cues& cues, const LabelMap& classes, int k);

} // namespace swarmseg
