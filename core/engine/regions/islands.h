#pragma once

#include "core/engine/regions/watershed.h"

namespace swarmseg {

/// On a small copy, pieces reach across gaps that are too thin to show there. This confines each piece of the
/// full-size `map` to one island of the photo's counted pixels, and notes that island in `onSmall`, whose
/// pixels are squares of `shrinking`. An island without a piece of its own gets a new one.
void separateIslands(const Photo& photo, PieceMap& map, Pieces& onSmall, int shrinking);

} // namespace swarmseg
