#pragma once

#include "core/engine/image/photo.h"

#include <stop_token>
#include <vector>

namespace swarmseg {

/// What is done to the labels of a photo, whichever method found them. Both are in pixels, and 0 is off.
struct Cleanup {
    int smoothing = 0;
    int minimumArea = 0;

    bool operator==(const Cleanup&) const = default;

    /// `colors[n - 1]` is the mean of label n. `fixed` is empty, or tells by label which must stay as they
    /// are.
    void applyTo(LabelMap& labels, const Photo& photo, std::span<const Color> colors,
                 const std::vector<bool>& fixed, const std::stop_token& cancel) const;
};

} // namespace swarmseg
