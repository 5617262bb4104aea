#pragma once

#include "core/engine/image/class_map.h"

#include <stop_token>

namespace swarmseg {

/// The classes at a size whose longer side is `longerSide`, in areas that each have room for a disc of that
/// radius. All else has gone to the nearest such area.
ClassMap paintableOf(const ClassMap& classes, int longerSide, int radius, const std::stop_token& cancel);

} // namespace swarmseg
