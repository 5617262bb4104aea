#pragma once

#include "core/engine/matting/matte.h"

#include <opencv2/core.hpp>

namespace swarmseg::test {

/// An object on a backdrop, with a soft edge that is known.
struct Composite {
    Photo photo;
    cv::Mat1f alpha;
    Mask bestMask; ///< Where alpha is above a half.

    // The sum of the absolute differences from the true alpha.
    double errorOf(const Mask& mask) const;
    double errorOf(const Matte& matte) const;
};

/// `object` shows within the outline, which is blurred with that standard deviation. `backdrop` is stretched
/// to its size.
Composite compositeOf(const Photo& object, const Photo& backdrop, const Mask& outline, double blur);

} // namespace swarmseg::test
