#pragma once

#include "core/engine/selection/request.h"

#include <opencv2/core/types.hpp>

#include <stop_token>

namespace swarmseg {

struct PieceGraph;

/// Answers requests on a photo of any size. It cuts a small copy first, looks closer where that shows too
/// little, and then doubles the result back to full size. Safe to use from several threads.
class PyramidCutter {
public:
    /// Some pixel must count.
    explicit PyramidCutter(const Photo& photo);
    PyramidCutter(const PyramidCutter&) = delete;
    PyramidCutter& operator=(const PyramidCutter&) = delete;
    ~PyramidCutter();

    /// The pixels that it takes. Its mark must have a pixel that counts.
    Mask take(const Request& request, const std::stop_token& cancel) const;

private:
    struct Crop;

    /// The finest crop with all of `area`, in pixels of the photo, that has no more than `maxPixels`.
    Crop cropAround(const cv::Rect& area, int maxPixels) const;
    /// Where to look first.
    Crop firstCrop(const Request& request) const;
    /// Whether the crop's own straight edge has cut off what was taken in it.
    bool outgrows(const Mask& taken, const Crop& crop) const;
    Mask cut(const Crop& crop, const Request& request) const;
    Mask toFullSize(const Crop& crop, const Mask& taken, const Mask& settled) const;

    std::vector<Photo> levels_;               ///< The photo, and then each half as large as the one before.
    std::unique_ptr<const PieceGraph> whole_; ///< Of the last.
};

} // namespace swarmseg
