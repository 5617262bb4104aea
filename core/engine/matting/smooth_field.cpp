#include "core/engine/matting/smooth_field.h"

#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg {

SmoothField::SmoothField(const cv::Rect& window, int cellSide)
    : origin_(window.tl()),
      cellSide_(cellSide),
      cells_(cv::Mat4f::zeros(window.height / cellSide + 2, window.width / cellSide + 2))
{
    keepOpenCvOnThisThread();
}

void SmoothField::finish(float enough)
{
    std::vector<cv::Mat4f> levels{cells_};
    while (levels.back().total() > 1) {
        cv::Mat4f half;
        cv::pyrDown(levels.back(), half);
        levels.push_back(half);
    }
    cv::Mat4f coarser = cv::Mat4f::zeros(1, 1);
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
        cv::Mat4f fallback;
        cv::resize(coarser, fallback, level->size());
        const float weight = level == levels.rbegin() ? 1e-20F : enough;
        const cv::Vec4f* others = fallback[0];
        for (cv::Vec4f& own : std::span((*level)[0], level->total())) {
            own = (own + weight * *others++) * (1 / (own[3] + weight));
        }
        coarser = *level;
    }
}

Eigen::Vector3f SmoothField::at(int x, int y) const
{
    const auto placeOf = [perPixel = 1 / static_cast<float>(cellSide_)](int pixel) {
        const float place = std::max((static_cast<float>(pixel) + 0.5F) * perPixel - 0.5F, 0.0F);
        return std::pair(static_cast<int>(place), place - static_cast<float>(static_cast<int>(place)));
    };
    const auto [column, across] = placeOf(x - origin_.x);
    const auto [row, down] = placeOf(y - origin_.y);
    using Pair = Eigen::Map<const Eigen::Matrix<float, 4, 2>>;
    const Eigen::Matrix<float, 4, 2> between =
        (1 - down) * Pair(cells_(row, column).val) + down * Pair(cells_(row + 1, column).val);
    return ((1 - across) * between.col(0) + across * between.col(1)).eval().head<3>();
}

} // namespace swarmseg
