#pragma once

#include "core/engine/classes/legend.h"
#include "core/formats/images/drawing.h"

#include <stop_token>

namespace swarmseg {

/// A sheet to paint by numbers: the borders in black, the class's number in each area, and a key. Areas that
/// are too small for a number join a neighbour. `tolerance` is as in `curvesOf`.
Drawing outlineSheetOf(const ClassMap& classes, const Legend& legend, double tolerance,
                       const std::stop_token& cancel);

} // namespace swarmseg
