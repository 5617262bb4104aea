#pragma once

#include "core/engine/image/mask_pixels.h"
#include "core/engine/regions/cues.h"

#include <Eigen/SparseCore>

namespace swarmseg {

/// One number for each piece of a graph, by the piece's label. Piece 0 is what is left out, and has no area.
using PerPiece = Eigen::ArrayXf;

/// A small picture cut into pieces, with all that selecting needs to know of them. No mark changes it.
struct PieceGraph {
    struct Border {
        int first;
        int second;
        float length = 0;
        float span = 0; ///< From one centroid to the other.
        /// From 0 to 1: how late its sides merge in the hierarchy of regions.
        float height = 0;
        float crossingCost = 0; ///< For geodesic distances.
        float hold = 0;         ///< What cutting along all its length costs.
    };
    struct Neighbour {
        int piece;
        int border;
    };

    explicit PieceGraph(const Photo& picture);

    int size() const { return static_cast<int>(area.size()); }
    int width() const { return map.width(); }
    int height() const { return map.height(); }
    /// How many pixels of each piece lie in the mask, as a share of the piece.
    PerPiece sharesIn(const Mask& mask) const;
    /// The pixels of the pieces whose value is above a half.
    Mask pixelsOf(const PerPiece& chosen) const;
    /// The geodesic distance to the nearest source. `start` is 0 at a source, more at a weak one, and
    /// `unreached` elsewhere. A path pays for each border that it crosses, and for each pixel of its length.
    PerPiece distancesFrom(PerPiece start, float costOfPixel) const;
    /// 1 for the chosen pieces that a path through chosen pieces joins to a seed, else 0.
    PerPiece connected(const PerPiece& chosen, const PerPiece& seeds) const;

    static constexpr float unreached = 10;

    /// How many of its pixels make one of the pixels that the constants of selecting are given in. So a
    /// photo gives much the same result at any size.
    float unit;
    Mask counted;
    Cues cues;
    PieceMap map;
    LabelMap clusters;               ///< Of colour, from 1.
    Eigen::MatrixXf clusterLikeness; ///< Column j spreads cluster j + 1 over those of like colour.

    PerPiece area;
    PerPiece x; ///< Of its centroid.
    PerPiece y;
    PerPiece frameLength; ///< Along the edge of the picture.
    /// A row for each piece: its share of each cluster, from 0, and of each texture level.
    Eigen::SparseMatrix<float, Eigen::RowMajor> clusterShares;
    Eigen::MatrixXf textureShares;

    std::vector<Border> borders;
    std::vector<std::vector<Neighbour>> neighbours;
};

} // namespace swarmseg
