#include "core/engine/marks/area_mask.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"

#include <algorithm>
#include <functional>
#include <opencv2/imgproc.hpp>

namespace swarmseg {

AreaMask maskOf(const Polygon& polygon, const Photo& photo)
{
    std::vector<cv::Point> points(polygon.size());
    std::ranges::transform(polygon, points.begin(), [&](Corner corner) {
        return cv::Point(std::min(corner.x, photo.width() + Corner::maxOutside),
                         std::min(corner.y, photo.height() + Corner::maxOutside));
    });
    const cv::Rect corners = cv::boundingRect(points) & cv::Rect(0, 0, photo.width() + 1, photo.height() + 1);
    if (corners.width < 2 || corners.height < 2) {
        return {};
    }
    // OpenCV fills a polygon together with its outline. So it fills the lattice of corners, and a pixel is
    // inside if all four of its corners are.
    cv::Mat filled = cv::Mat::zeros(corners.size(), CV_8U);
    cv::fillPoly(filled, std::vector<std::vector<cv::Point>>{points}, 255, cv::LINE_8, 0, -corners.tl());
    AreaMask mask{.left = corners.x, .top = corners.y, .inside = {corners.width - 1, corners.height - 1}};
    cv::Mat inside = asMat(mask.inside);
    inside.setTo(255);
    for (const cv::Point& corner : {cv::Point(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        cv::bitwise_and(inside, filled(cv::Rect(corner, inside.size())), inside);
    }
    return mask;
}

AreaMask areaMaskOf(const Mask& pixels, const Photo& photo)
{
    const Box box = (pixels & Mask(photo.frame())).box();
    if (box.width == 0) {
        return {};
    }
    AreaMask mask{.left = box.left, .top = box.top, .inside = {box.width, box.height}};
    pixelsOf(pixels, rectOf(box)).copyTo(asMat(mask.inside));
    return mask;
}

Photo withinAreas(const Photo& photo, std::span<const AreaMask> areas)
{
    if (areas.empty()) {
        return photo.within({});
    }
    Raster<std::uint8_t> counted(photo.width(), photo.height());
    cv::Mat all = asMat(counted);
    all.setTo(std::ranges::all_of(areas, &AreaMask::excluded) ? 255 : 0);
    for (const bool excluding : {false, true}) {
        for (const AreaMask& area : areas) {
            if (area.excluded == excluding && !area.inside.empty()) {
                all(cv::Rect(area.left, area.top, area.inside.width(), area.inside.height()))
                    .setTo(excluding ? 0 : 255, asMat(area.inside));
            }
        }
    }
    return photo.within(std::move(counted));
}

bool covers(const Photo& outer, const Photo& inner)
{
    const auto counts = [](std::uint8_t coverage) { return coverage >= Photo::minimumCountedAlpha; };
    if (outer.coverage().empty() || inner.coverage().empty()) {
        return outer.countedPixels() >= inner.countedPixels();
    }
    return std::ranges::equal(outer.coverage().pixels(), inner.coverage().pixels(), std::greater_equal(),
                              counts, counts);
}

} // namespace swarmseg
