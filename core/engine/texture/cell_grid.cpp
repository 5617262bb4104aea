#include "core/engine/texture/cell_grid.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg {

CellGrid CellGrid::blurred(double sigma) const
{
    constexpr double sigmasInRadius = 2.5;
    const int side = 2 * cvCeil(sigmasInRadius * sigma) + 1;
    const auto blur = [&](const cv::Mat& grid) {
        cv::Mat result;
        cv::GaussianBlur(grid, result, {side, side}, sigma, sigma, cv::BORDER_CONSTANT);
        return result;
    };
    CellGrid sums{values.clone(), blur(weights)};
    sums.rows().array().colwise() *= weightOfRows().array();
    sums.values = blur(sums.values);
    sums.rows().array().colwise() /= sums.weightOfRows().array().max(1e-20F);
    return {sums.values, weights};
}

CellGrid CellGrid::thinned() const
{
    const cv::Size size((values.cols + 1) / 2, (values.rows + 1) / 2);
    CellGrid result;
    cv::resize(values, result.values, size, 0, 0, cv::INTER_NEAREST);
    cv::resize(weights, result.weights, size, 0, 0, cv::INTER_NEAREST);
    return result;
}

} // namespace swarmseg
