#pragma once

#include "core/engine/regions/region_texture.h"
#include "core/engine/regions/watershed.h"

#include <vector>

namespace swarmseg {

/// Two regions become one. It names a piece of each, and those two touch.
struct Merge {
    std::uint16_t first;
    std::uint16_t second;
    float cost; ///< Never less than that of the merge before.
};

/// Joins the cheapest pair of neighbours until none is left. `clusters` are numbered from 1 to `k`.
/// `textures` is empty, or has that of each piece by its label.
std::vector<Merge> mergePieces(const Pieces& pieces, const Cues& cues, const LabelMap& clusters, int k,
                               std::vector<RegionTexture> textures = {});

} // namespace swarmseg
