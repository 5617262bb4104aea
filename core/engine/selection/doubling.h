#pragma once

#include "core/engine/image/mask.h"
#include "core/engine/image/photo.h"

#include <opencv2/core/types.hpp>

namespace swarmseg {

/// A mask of `coarse` as one of `fine`, which is twice as large. Each pixel along its border goes to the side
/// whose colour it has, so the border moves onto the edges that come into view. Only the pixels of `coarse`
/// in `window` have a say, and the result lies within that.
Mask doubled(const Mask& mask, const Photo& coarse, const Photo& fine, const cv::Rect& window);

} // namespace swarmseg
