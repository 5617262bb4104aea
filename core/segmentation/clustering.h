#pragma once

#include "core/optimizers/progress.h"
#include "core/segmentation/settings.h"

namespace swarmseg {

struct Summary;

/// What the search and the polish made of a summary. Costs are estimates of the SSE.
struct Clustering {
    std::vector<float> centres;  ///< One after another. Each is nearest to some point.
    Trace trace;                 ///< Of the search alone.
    double costBeforePolish = 0; ///< Both on the finest points, so that they can be compared.
    double costAfterPolish = 0;
    double searchMilliseconds = 0;
    double polishMilliseconds = 0;
    bool stopped = false; ///< The user ended the search early.

    std::int64_t evaluations() const { return trace.back().evaluations; }
};

/// Finds k centres, or one for each point of the summary if those are fewer.
Clustering cluster(const Summary& summary, const Settings& settings, const RunControl& control = {});

} // namespace swarmseg
