#pragma once

#include "core/engine/image/shapes.h"
#include "core/engine/marks/corrections.h"

namespace swarmseg {

/// The shapes after those of the marks that split or join, in reading order. No pixel is lost or gained.
Shapes withMarks(const Shapes& shapes, std::span<const CountMark> marks);

} // namespace swarmseg
