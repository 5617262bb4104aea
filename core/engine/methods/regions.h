#pragma once

#include "core/engine/methods/fixed_centres.h"

#include <string>
#include <type_traits>

namespace swarmseg {

struct RegionOptions {
    double detail = 50; ///< From 0 to 100.

    bool operator==(const RegionOptions&) const = default;
};

/// The method that merges a photo's pieces into regions, by the clusters that `Base` finds.
template <typename Base>
struct RegionsOn {
    static constexpr const char* name =
        std::is_same_v<Base, Clusters> ? "regions" : "regions-on-fixed-centres";

    Base base;
    RegionOptions options = {};

    bool operator==(const RegionsOn&) const = default;

    std::string title() const { return base.title(); }
    Run run(const PhotoTask& task) const;
};

using Regions = RegionsOn<Clusters>;
using FixedRegions = RegionsOn<FixedCentres>;

/// Regions on that search, but with the k and the features that score best for them.
Regions regionsOn(Clusters search = {});

} // namespace swarmseg
