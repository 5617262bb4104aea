#pragma once

#include "core/segmentation/choose_k.h"

namespace swarmseg {

class Hierarchy;

/// One finished run of one algorithm.
struct Run {
    Settings settings;
    Clustering clustering;
    Segmentation segmentation;
    std::shared_ptr<const Hierarchy> hierarchy; ///< If the classes are regions.
    std::optional<KChoice> choice; ///< If k was chosen by a sweep; the rest then describes the run at that k.
    double sweepMilliseconds = 0;
    double summaryMilliseconds = 0; ///< Next to nothing if an earlier run built the summary.
    double labelMilliseconds = 0;

    /// Without the summary, which runs share.
    double ownMilliseconds() const
    {
        return sweepMilliseconds + clustering.searchMilliseconds + clustering.polishMilliseconds +
               labelMilliseconds;
    }

    /// Settings that give this result again, even if the user stopped the search.
    Settings repeatableSettings() const;
    /// Whether those settings only ask for another cut through its hierarchy.
    bool canBeRecutTo(Settings other) const;

    /// A sentence for the user on why there are so many classes, if that is not what they asked for.
    std::string notice;
};

/// The whole flow: summary, search, polish and the exact pass.
Run segment(const Dataset& data, const Settings& settings, const RunControl& control = {});

/// What `segment` would give, without a new search. The run must allow it.
Run recut(const Run& run, const Dataset& data, const Settings& settings, const std::stop_token& cancel = {});

} // namespace swarmseg
