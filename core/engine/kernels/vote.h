#pragma once

#include "core/engine/image/photo.h"

#include <cstdint>
#include <stop_token>
#include <vector>

namespace swarmseg {

struct VoteRule {
    int radius;
    /// Neighbours whose channels differ by this much in all have next to no say.
    int tolerance;
    /// By label: those that neither vote nor change. Label 0 never does.
    std::vector<bool> fixed = {};
    /// The photo at half its size, if the labels are of that. Its pixels are then the voters.
    const Photo* halved = nullptr;
};

/// Gives each pixel the label that has most weight around it, where a neighbour weighs the more the closer
/// its colour is. So borders move onto the photo's edges, and thin lines that stand out stay. The work does
/// not grow with the radius or the number of labels, which are below 32768.
template <typename Label>
Raster<Label> vote(const Photo& photo, const Raster<Label>& labels, const VoteRule& rule,
                   const std::stop_token& cancel = {});

} // namespace swarmseg
