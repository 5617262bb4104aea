// Between masks and pictures. A *level* is a copy of the photo that was halved that many times.
#pragma once

#include "core/engine/image/mask.h"
#include "core/engine/image/photo.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace swarmseg {

inline cv::Rect rectOf(const Box& box)
{
    return {box.left, box.top, box.width, box.height};
}

inline Mask maskOf(const cv::Rect& rect)
{
    return Mask(Box{rect.x, rect.y, rect.width, rect.height});
}

/// Larger by `margin` on every side.
inline cv::Rect padded(const cv::Rect& rect, int margin)
{
    return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

/// Adds the runs of 255 among pixels that are 0 or 255. The first pixel lies in column `left`.
void findRuns(std::span<const std::uint8_t> pixels, int left, Mask::Row& row);
/// The pixels that are 255, in a picture of 0 and 255 whose top left pixel lies at `origin`.
Mask maskOf(const cv::Mat1b& pixels, cv::Point origin = {});
Mask countedPixelsOf(const Photo& photo);

/// Up to that many of its pixels, evenly spread.
std::vector<cv::Point> pointsAmong(const Mask& mask, int maxPoints);
/// 255 in the mask, and 0 elsewhere.
cv::Mat1b pixelsOf(const Mask& mask, const cv::Rect& window);
/// Sets the pixels of row `y` that are in the mask. The first of `pixels` lies in column `left`.
template <typename Pixel>
void paintRow(const Mask& mask, int y, int left, std::span<Pixel> pixels, Pixel value)
{
    const auto at = [&](int x) {
        return pixels.begin() + std::clamp<std::ptrdiff_t>(x - left, 0, std::ssize(pixels));
    };
    for (const Interval run : mask.row(y)) {
        std::fill(at(run.begin), at(run.end), value);
    }
}

/// The pixels of a level whose centres lie in the mask.
Mask sampledAt(int level, const Mask& mask);
/// The pixels of a level that hold any of the mask.
Mask touchedAt(int level, const Mask& mask);
/// The other way: each pixel of the level becomes a square.
Mask enlargedFrom(int level, const Mask& mask);
Mask shifted(const Mask& mask, cv::Point shift);

} // namespace swarmseg
