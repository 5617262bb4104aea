#pragma once

#include "core/engine/selection/piece_graph.h"
#include "core/engine/selection/request.h"
#include "core/engine/selection/weights.h"

#include <opencv2/core/types.hpp>

namespace swarmseg {

/// What a request means for each piece, before any colour is learnt from it. Flags are 1 or 0.
struct PieceEvidence {
    PieceEvidence(const PieceGraph& graph, const Request& request);

    const weights::Situation& situation;
    /// Some of the marked pixels, evenly spread. None for a loop.
    std::vector<cv::Point> points;
    /// How far the mark lies from its own side, in the graph's pixels. People click in the middle of what is
    /// wrong, so this tells how large that is. It is 0 unless the mark mends.
    float clearance = 0;
    /// The size of what is to be taken, against that of the picture. Borders and distances count by it.
    float scale = 1;

    PerPiece settled;  ///< The share of each piece.
    PerPiece seeds;    ///< They must be taken.
    PerPiece rivals;   ///< They are marked for the other side.
    PerPiece barred;   ///< The share of each piece.
    PerPiece occupied; ///< They have no say at all.
    PerPiece open;     ///< Neither settled nor occupied, or a seed.

    /// The log of how much nearer each piece is to the mark than to the other side, by geodesic distance.
    PerPiece nearness;
    /// What taking one of its pixels gains, by all that is known so far.
    PerPiece gain;
    /// The part of `gain` which rests on the mark being in the middle.
    PerPiece gainOfDisc;

private:
    PerPiece distancesFromOtherSide(const PieceGraph& graph, const Request& request) const;
    void weighLoop(const PieceGraph& graph, const Request& request);
    void weighPoints(const PieceGraph& graph, const Request& request);
};

} // namespace swarmseg
