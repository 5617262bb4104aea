#pragma once

#include "core/features/feature_space.h"
#include "core/optimizers/algorithm.h"

namespace swarmseg {

/// Centres that are given, as by a recipe or a palette. They keep their order, even those that win no pixel.
struct FrozenCentres {
    std::vector<PixelPoint> centres;
    std::vector<Color> colors;
    std::string title = "Recipe";
    std::string notice = {};

    bool operator==(const FrozenCentres&) const = default;
};

/// What is done to the labels of a photo after the exact pass. Both are in pixels, and 0 is off.
struct Cleanup {
    int smoothing = 0;
    int leastRegion = 0;

    bool operator==(const Cleanup&) const = default;
};

/// All that decides a result, besides the input.
struct Settings {
    std::string algorithm = "swap";
    int k = 8;
    FeatureSpace features = {};
    int seed = 1;
    std::optional<std::int64_t> budget = std::nullopt; ///< Of evaluations. Without one the algorithm decides.
    ParameterValues parameters = {};                   ///< Only those that the user set.

    /// Makes `k` the lower end of a range, from which the program chooses.
    std::optional<int> mostK = std::nullopt;

    /// Colours that each keep a class of their own, among the k. For photos.
    std::vector<Color> pins = {};
    static constexpr std::size_t mostPins = 32;
    /// In place of any search. For photos.
    std::optional<FrozenCentres> frozen = std::nullopt;
    Cleanup cleanup = {};
    /// With one, the result is the photo's regions, built on the classes.
    std::optional<double> detail = std::nullopt;

    bool operator==(const Settings&) const = default;

    /// With the usual range of k.
    Settings withAutomaticK() const;
    /// For regions, with the k and the features that score best there.
    Settings withRegions() const;
    /// Without the clean-up and the regions: all that the centres depend on.
    Settings forSearch() const;

    /// "8", "auto" or "3..12". The setter throws `InvalidSetting`.
    std::string kText() const;
    void setK(std::string_view text);

    /// Adds a pin from "#rrggbb". Throws `InvalidSetting`.
    void pin(const std::string& hex);

    Needs needs() const { return frozen ? Needs() : algorithmNamed(algorithm).needs(arguments()); }

    /// A value for each parameter of the algorithm. Throws `InvalidSetting` if any setting is wrong.
    Arguments arguments() const;
};

/// The settings that every algorithm has, described as its own are.
const Parameter& kParameter();
const Parameter& positionWeightParameter();
const Parameter& colorSpaceParameter();
const Parameter& seedParameter();
const Parameter& budgetParameter();
const Parameter& smoothingParameter();
const Parameter& leastRegionParameter();
const Parameter& detailParameter();

} // namespace swarmseg
