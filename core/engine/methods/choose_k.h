#pragma once

#include "core/engine/features/point_source.h"
#include "core/engine/methods/clustering.h"
#include "core/engine/methods/clusters.h"

namespace swarmseg {

/// The best that was found for each k of a range, and the k to take. Its figures are estimates.
struct KChoice {
    struct Candidate {
        int k;
        double mse;
        double explained; ///< The share of the variation that lies between the clusters.
        double score;     ///< Calinski-Harabasz; 0 for one cluster, and infinite for no error.
        std::vector<float> centres;
    };

    std::vector<Candidate> candidates;
    int suggested = 0;
    std::string reason = {}; ///< A sentence.
    double milliseconds = 0;
};

/// Runs the settings' algorithm, which must not be one that finds k, once for each k of their range.
KChoice sweepK(const PointSource& data, const Clusters& settings, const RunControl& control = {});

} // namespace swarmseg
