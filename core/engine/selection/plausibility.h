#pragma once

#include "core/engine/selection/piece_evidence.h"

namespace swarmseg {

/// How much a set of pieces looks like what a mark meant, as a log likelihood: it has strong borders and a
/// compact shape, and it has a click in its middle or fills its loop.
float plausibilityOf(const PerPiece& taken, const PieceGraph& graph, const Request& request,
                     const PieceEvidence& evidence);

} // namespace swarmseg
