#pragma once

#include "core/engine/image/photo.h"

#include <opencv2/core/types.hpp>

namespace swarmseg {

/// Whether a pixel of the photo lies on something that stands out from its surroundings, but is too thin or
/// too small for the pieces of that level: a leg, a wire, a speck.
bool isFineDetail(const Photo& photo, cv::Point pixel, int level);

} // namespace swarmseg
