#pragma once

#include "core/engine/image/shapes.h"

namespace swarmseg {

/// The largest disc within a shape, in pixels: where its number has most room.
struct InnerDisc {
    double x;
    double y;
    double radius;
};

InnerDisc innerDiscOf(Shape shape);

} // namespace swarmseg
