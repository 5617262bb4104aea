#pragma once

#include "core/engine/features/centre_list.h"
#include "core/engine/methods/clusters.h"
#include "core/engine/optimizers/progress.h"

namespace swarmseg {

struct Summary;

/// What the search and the polish made of a summary. Costs are estimates of the SSE.
struct Clustering {
    CentreList centres;          ///< Each is nearest to some point.
    Trace trace;                 ///< Of the search alone, in its own kind of cost.
    double costBeforePolish = 0; ///< Both on the finest points, so that they can be compared.
    double costAfterPolish = 0;
    int iterations = 0;
    double searchMilliseconds = 0;
    double polishMilliseconds = 0;
    bool stopped = false; ///< The user ended the search early.

    std::int64_t evaluations() const { return trace.back().evaluations; }
};

/// Finds k centres, or as many as an algorithm that finds k decides; but at most one for each point.
Clustering cluster(const Summary& summary, const Clusters& settings, const RunControl& control = {});

} // namespace swarmseg
