#pragma once

#include "core/segmentation/clustering.h"
#include "core/segmentation/dataset.h"

namespace swarmseg {

/// One finished run of one algorithm.
struct Run {
    Settings settings;
    Clustering clustering;
    Segmentation segmentation;
    double summaryMilliseconds = 0; ///< Next to nothing if an earlier run built the summary.
    double labelMilliseconds = 0;

    /// Without the summary, which runs share.
    double ownMilliseconds() const
    {
        return clustering.searchMilliseconds + clustering.polishMilliseconds + labelMilliseconds;
    }

    /// Settings that give this result again, even if the user stopped the search.
    Settings repeatableSettings() const;

    /// A sentence for the user if there are fewer classes than they asked for; else empty.
    std::string notice() const;
};

/// The whole flow: summary, search, polish and the exact pass.
Run segment(const Dataset& data, const Settings& settings, const RunControl& control = {});

} // namespace swarmseg
