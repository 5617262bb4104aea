#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

namespace swarmseg {

class Search;
class SearchRecording;

/// The best solution at some moment of a search.
struct TracePoint {
    std::int64_t evaluations = 0;
    double milliseconds = 0;
    double cost = 0;
    std::vector<float> centres; ///< One after another.
};

/// A point for each improvement, and one for the end.
using Trace = std::vector<TracePoint>;

struct Progress {
    const Trace& trace; ///< Never empty. Valid during the call only.
    std::int64_t evaluations;
    double milliseconds;
    double fraction; ///< Of the search, 0 to 1.
};

/// How a caller follows and ends a run.
struct RunControl {
    std::stop_token cancel = {}; ///< Gives up: the run throws `Cancelled`.
    std::stop_token stop = {};   ///< Ends the search early, and goes on with the best so far.
    /// Called often, on the run's thread. The time spent in it is not counted as the run's.
    std::function<void(const Progress&)> onProgress = {};
    SearchRecording* recording = nullptr; ///< Null while nobody watches.
    /// Searches in place of the algorithm that the settings name.
    std::function<void(Search&)> optimizer = {};
};

} // namespace swarmseg
