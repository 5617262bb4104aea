#pragma once

#include "core/engine/image/mask.h"
#include "core/engine/image/photo.h"
#include "core/engine/matting/smooth_field.h"

#include <stop_token>

namespace swarmseg {

/// How much of each pixel along the border of a mask the object really covers, and the colours that are mixed
/// there.
struct SoftEdge {
    /// `window` lies in the photo, and holds all of it that is within `reachOn` of the mask.
    SoftEdge(const Photo& photo, const Mask& mask, const Mask& counted, const cv::Rect& window,
             const std::stop_token& cancel);

    /// How far from the border of a mask alpha may be neither 0 nor 255.
    static int reachOn(const Photo& photo);

    /// The object's own colour at a pixel of the window, without the backdrop's.
    Color unmixed(Color seen, int x, int y, int coverage) const;

    cv::Mat1b alpha; ///< Of the window.
    SmoothField objectColor;
    SmoothField backdropColor;
};

} // namespace swarmseg
