#pragma once

#include "core/image/photo.h"
#include "core/segmentation/settings.h"

namespace swarmseg {

struct Summary;

/// Adds a centre at each pinned colour, and lets the other centres make room for them.
std::vector<float> withPins(std::vector<float> centres, const Settings& settings, const Photo& photo,
                            const Summary& summary);

} // namespace swarmseg
