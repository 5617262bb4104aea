#pragma once

#include "core/engine/image/mask.h"
#include "core/engine/image/photo.h"

#include <optional>

namespace swarmseg {

/// The leg, wire or whisker that a stroke runs along; none unless the stroke stands out from what lies on
/// both its sides, within `maxReach` pixels. `ignored` is no backdrop to compare with, and is not taken.
std::optional<Mask> thinPartAlong(const Photo& photo, const Mask& stroke, const Mask& ignored, int maxReach);

} // namespace swarmseg
