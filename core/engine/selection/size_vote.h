#pragma once

#include "core/engine/selection/piece_evidence.h"

namespace swarmseg {

/// Cuts the picture at several smaller sizes too, and takes those of its pieces on which most agree. One cut
/// hangs on the chance of where its pieces happen to lie, and the vote evens that out.
PerPiece cutPiecesAtSeveralSizes(const Photo& picture, const PieceGraph& graph, const Request& request,
                                 const PieceEvidence& evidence);

} // namespace swarmseg
