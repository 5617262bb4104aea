#pragma once

#include "core/segmentation/clustering.h"
#include "core/segmentation/dataset.h"

namespace swarmseg {

/// The best that was found for each k of a range, and the k to take. Its figures are estimates.
struct KChoice {
    struct Candidate {
        int k;
        double mse;
        double explained; ///< The share of the variation that lies between the classes.
        double score;     ///< Calinski-Harabasz; 0 for one class, and infinite for no error.
        std::vector<float> centres;
    };

    std::vector<Candidate> candidates;
    int suggested = 0;
    std::string reason = {}; ///< A sentence.
    double milliseconds = 0;
};

/// Runs the settings' algorithm, which must not be one that finds k, once for each k of their range.
KChoice sweepK(const Dataset& data, const Settings& settings, const RunControl& control = {});

} // namespace swarmseg
