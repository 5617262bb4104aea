#pragma once

#include "core/engine/classes/legend.h"

namespace swarmseg {

/// For each class id from 1, a colour that is easy to tell from the others. Each class gets the most like of
/// those that are free, so a blue sky does not turn orange.
std::vector<Color> contrastingColors(const Legend& legend);

} // namespace swarmseg
