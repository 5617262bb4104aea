#pragma once

#include "core/engine/image/class_map.h"

namespace swarmseg {

/// Class 1, in black, where that ink prints; class 2, in white, elsewhere. With an `overlap`, the ink spreads
/// that many pixels under the darker ones. They keep the border where it is, and no paper shows if the inks
/// are slightly out of register.
ClassMap separationOf(const ClassMap& classes, ClassId ink, int overlap);

} // namespace swarmseg
