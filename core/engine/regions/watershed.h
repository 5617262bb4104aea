#pragma once

#include "core/engine/regions/cues.h"

namespace swarmseg {

struct Pieces {
    PieceMap map;
    int count;
};

/// Cuts a small photo into a few thousand pieces whose borders follow its edges.
Pieces watershed(const Photo& photo, const Cues& cues);

} // namespace swarmseg
