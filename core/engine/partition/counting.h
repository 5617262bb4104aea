#pragma once

#include "core/engine/kernels/features.h"
#include "core/engine/marks/area_mask.h"
#include "core/engine/partition/partition.h"

#include <stop_token>

namespace swarmseg {

/// Gives each part the size and the distances of the pixels that now have its label.
void measureParts(Partition& partition, const Photo& photo, const Features& features,
                  const std::stop_token& cancel);

/// Leaves out what does not count in `photo`. Every other pixel keeps its label, and every part its colour.
void cropTo(Partition& partition, const Photo& photo, const Features& features,
            const std::stop_token& cancel);

AreaTally tallyOf(const Partition& partition, const AreaMask& area);

} // namespace swarmseg
