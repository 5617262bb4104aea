#pragma once

#include "core/engine/selection/piece_evidence.h"

namespace swarmseg {

/// The pixels that a request takes, given its pieces: a second minimum cut moves their border by a few
/// pixels, to where the colours on its two sides say it lies.
Mask cutPixels(const PieceGraph& graph, const Request& request, const PieceEvidence& evidence,
               const PerPiece& pieces);

} // namespace swarmseg
