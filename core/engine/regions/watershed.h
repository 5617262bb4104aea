#pragma once

#include "core/engine/regions/cues.h"

#include <vector>

namespace swarmseg {

struct Pieces {
    PieceMap map;
    int count;
    /// For each piece, by its label, the island of counted pixels that it lies on. Empty if there is just
    /// one.
    std::vector<int> islands = {};

    bool shareAnIsland(int first, int second) const
    {
        return islands.empty() || islands[first] == islands[second];
    }
};

/// Where the flood starts: at most once in each cell of a grid.
struct MarkerGrid {
    int cellSide; ///< It is raised if there would be too many pieces.
    /// How many of the 255 levels of the gradient a marker may lie above its neighbours.
    float slack = 0;

    /// For a few thousand pieces.
    static MarkerGrid suiting(const Photo& photo);
};

/// Cuts a small photo into pieces whose borders follow its edges.
Pieces watershed(const Photo& photo, const Cues& cues, MarkerGrid grid);

} // namespace swarmseg
