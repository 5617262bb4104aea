#pragma once

#include "core/engine/selection/piece_graph.h"
#include "core/engine/selection/weights.h"

namespace swarmseg {

/// How much likelier each colour is among some pieces than among others, near each place of the picture.
class ColorModel {
public:
    /// `taken` and `left` say how much each piece counts for either side. The graph must outlive it.
    ColorModel(const PieceGraph& graph, const PerPiece& taken, const PerPiece& left,
               const weights::ColorReach& reach);

    /// The log of that ratio, as the mean over each piece.
    PerPiece ofPieces() const;
    float ofPixel(int x, int y) const;

private:
    /// A column for each cell of the grid: the shares of the clusters around it.
    Eigen::MatrixXf sharesAround(const PerPiece& counts, const weights::ColorReach& reach) const;
    int cellOf(int piece) const;

    const PieceGraph& graph_;
    float cellSide_;
    int columns_;
    int rows_;
    Eigen::MatrixXf logRatios_;
};

/// Likewise for texture, over the whole picture.
PerPiece textureLogRatios(const PieceGraph& graph, const PerPiece& taken, const PerPiece& left);

} // namespace swarmseg
