#pragma once

#include "core/engine/image/color.h"
#include "core/engine/image/raster.h"

#include <span>
#include <stop_token>
#include <vector>

namespace swarmseg {

struct SpeckRule {
    std::int64_t minimumSize = 0;
    std::span<const Color> colors; ///< That of label n is at n - 1.
    /// By label: those that neither grow nor shrink. Label 0 never does.
    std::vector<bool> fixed = {};
    /// Any patch is a speck if its label has a larger one.
    bool allButLargest = false;
};

/// Joins each patch of fewer than `minimumSize` pixels to the neighbour of the closest colour, until none is
/// left that has a neighbour. Pixels that touch at a corner are one patch, so a slanted line stays whole.
template <typename Label>
void absorbSpecks(Raster<Label>& labels, const SpeckRule& rule, const std::stop_token& cancel = {});

} // namespace swarmseg
