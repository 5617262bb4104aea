#include "core/engine/outlines/inner_disc.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg {

InnerDisc innerDiscOf(Shape shape)
{
    // On a copy that is halved until it is small, unless that loses a thin shape.
    constexpr std::int64_t maxCells = 250'000;
    const Mask whole = maskOf(shape);
    int level = 0;
    while ((std::int64_t{whole.box().width} * whole.box().height >> (2 * level)) > maxCells) {
        ++level;
    }
    const Mask small = sampledAt(level, whole);
    if (small.empty()) {
        const PixelRun middle = shape[shape.size() / 2];
        return {std::midpoint<double>(middle.begin, middle.end), middle.y + 0.5, 0.5};
    }
    keepOpenCvOnThisThread();
    const cv::Rect window = padded(rectOf(small.box()), 1);
    cv::Mat1f distances;
    cv::distanceTransform(pixelsOf(small, window), distances, cv::DIST_L2, cv::DIST_MASK_5);
    double radius = 0;
    cv::Point place;
    cv::minMaxLoc(distances, nullptr, &radius, nullptr, &place);
    const double step = std::ldexp(1, level);
    return {(window.x + place.x + 0.5) * step, (window.y + place.y + 0.5) * step, (radius - 0.5) * step};
}

} // namespace swarmseg
