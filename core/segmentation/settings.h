#pragma once

#include "core/features/feature_space.h"
#include "core/optimizers/algorithm.h"

namespace swarmseg {

/// All that decides a result, besides the input.
struct Settings {
    std::string algorithm = "swap";
    int k = 8;
    FeatureSpace features = {};
    int seed = 1;
    std::optional<std::int64_t> budget = std::nullopt; ///< Of evaluations. Without one the algorithm decides.
    ParameterValues parameters = {};                   ///< Only those that the user set.

    bool operator==(const Settings&) const = default;

    /// A value for each parameter of the algorithm. Throws `InvalidSetting` if any setting is wrong.
    Arguments arguments() const;
};

/// The settings that every algorithm has, described as its own are.
const Parameter& kParameter();
const Parameter& positionWeightParameter();
const Parameter& colorSpaceParameter();
const Parameter& seedParameter();
const Parameter& budgetParameter();

} // namespace swarmseg
