#pragma once

#include "core/engine/selection/piece_evidence.h"

namespace swarmseg {

/// 1 for each piece that a request takes, else 0. Its masks are in the pixels of the graph.
PerPiece cutPieces(const PieceGraph& graph, const Request& request, const PieceEvidence& evidence);

} // namespace swarmseg
