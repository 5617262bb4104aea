#pragma once

#include "core/segmentation/run.h"

namespace swarmseg {

/// The algorithms that are compared unless the user chooses others.
std::vector<std::string> usualEntrants();

/// Settings for a fair comparison: each of `entrants` with the same budget. K-means enters twice, as one run
/// and as restarts that use the whole budget, unless its number of starts is set.
std::vector<Settings> lineUp(const std::vector<Settings>& entrants);

struct RaceControl {
    std::stop_token cancel = {};
    std::stop_token stop = {};
    /// Called on the runs' threads, but never two at a time.
    std::function<void(std::size_t index, const Progress&)> onProgress = {};
    std::function<void(std::size_t index, const std::shared_ptr<const Run>&)> onFinished = {};
    /// Empty, or for each entry null or a run that can be recut to it.
    std::vector<std::shared_ptr<const Run>> earlier = {};
};

/// Runs all of `lineup`. They take short turns with all cores, so they advance together and yet each one's
/// time is what it would take alone.
std::vector<std::shared_ptr<const Run>> race(const Dataset& data, const std::vector<Settings>& lineup,
                                             const RaceControl& control = {});

} // namespace swarmseg
