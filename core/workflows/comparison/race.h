#pragma once

#include "core/workflows/project/input.h"

#include <vector>

namespace swarmseg {

/// Settings for a fair comparison: each of `entrants`, which all search, with the same budget. K-means enters
/// twice, as one run and as restarts that use the whole budget, unless its number of starts is set.
std::vector<Settings> lineUp(const std::vector<Settings>& entrants);

struct RaceControl {
    std::stop_token cancel = {};
    std::stop_token stop = {};
    /// Called on the runs' threads, but never two at a time.
    std::function<void(std::size_t index, const Progress&)> onProgress = {};
    std::function<void(std::size_t index, const std::shared_ptr<const Run>&)> onFinished = {};
    /// Empty, or one for each entry.
    std::vector<EarlierWork> earlier = {};
};

/// Runs all of `lineup`. They take short turns with all cores, so they advance together and yet each one's
/// time is what it would take alone.
std::vector<std::shared_ptr<const Run>> race(const Input& input, const std::vector<Settings>& lineup,
                                             const RaceControl& control = {});

} // namespace swarmseg
