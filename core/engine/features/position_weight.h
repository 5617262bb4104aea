#pragma once

#include "core/engine/image/photo.h"

namespace swarmseg {

/// The weight of position for a search of up to k clusters: the usual one on an ordinary photo, less as the
/// values spread less, and 0 if the photo has no more than k of them. Some pixel must count.
double suitablePositionWeight(const Photo& photo, int k);

} // namespace swarmseg
