#pragma once

#include "core/engine/texture/cell_grid.h"
#include "core/engine/texture/texture_axes.h"

namespace swarmseg {

/// How the energies of one or more photos vary within a texture, and from one texture to another.
class TextureStatistics {
public:
    /// The standard deviation, in cells, of the neighbourhood over which a texture is taken to be even.
    static constexpr double extent = 6;

    TextureStatistics() = default;
    /// Some cell must have weight.
    explicit TextureStatistics(const CellGrid& energies);

    /// Each photo counts the same.
    TextureStatistics& operator+=(const TextureStatistics& other);

    /// The directions in which textures differ most, against how much each varies in itself. So the octaves
    /// that tell the textures apart get the weight, whatever their size.
    TextureAxes axes(int cellSide) const;

private:
    int photos_ = 0;
    // Sums over the photos.
    Eigen::VectorXd means_;
    Eigen::MatrixXd products_; ///< Of the neighbourhoods' means.
    Eigen::MatrixXd within_;
};

} // namespace swarmseg
