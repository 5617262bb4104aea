#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/marks/area_mask.h"

namespace swarmseg {

/// Moves the painted pixels to their classes, in every size and place that the legend has. `areas` are those
/// of its tallies. It reads only the painted pixels, so the box around a region grows but never shrinks.
Legend corrected(Legend legend, const Partition& partition, const PaintLayer& paint,
                 std::span<const AreaMask> areas);

} // namespace swarmseg
