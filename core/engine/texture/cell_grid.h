#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

namespace swarmseg {

/// Some values for each square cell of a photo.
struct CellGrid {
    using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    cv::Mat values;    ///< Floats, with a channel for each value.
    cv::Mat1f weights; ///< How far each cell can be trusted, from 0 to 1.

    /// The same values, with a row for each cell.
    Eigen::Map<Rows> rows() const
    {
        return {reinterpret_cast<float*>(values.data), static_cast<Eigen::Index>(values.total()),
                values.channels()};
    }
    Eigen::Map<const Eigen::VectorXf> weightOfRows() const
    {
        return {weights[0], static_cast<Eigen::Index>(weights.total())};
    }

    /// The weighted mean around each cell. `sigma` is in cells.
    CellGrid blurred(double sigma) const;
    /// Every other cell of every other row.
    CellGrid thinned() const;
};

} // namespace swarmseg
