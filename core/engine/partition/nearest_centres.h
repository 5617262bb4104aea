#pragma once

#include "core/engine/cleanup/cleanup.h"
#include "core/engine/image/class_map.h"
#include "core/engine/kernels/features.h"
#include "core/engine/metrics/part.h"

#include <span>
#include <stop_token>
#include <vector>

namespace swarmseg {

/// Every pixel with its nearest centre, cleaned up.
struct NearestCentres {
    ClassMap labels;
    /// One for each centre, in their order. One that the clean-up emptied keeps the colour that it had.
    std::vector<Part> clusters;
    std::vector<bool> emptiedByCleanup;
};

/// The exact pass, then the clean-up. `pinned` is empty, or tells for each centre whether the clean-up must
/// leave its pixels alone.
NearestCentres nearestCentres(const Photo& photo, const Features& features, std::span<const float> centres,
                              const Cleanup& cleanup, const std::vector<bool>& pinned,
                              const std::stop_token& cancel);

} // namespace swarmseg
