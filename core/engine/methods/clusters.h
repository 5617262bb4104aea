#pragma once

#include "core/engine/features/feature_space.h"
#include "core/engine/optimizers/algorithm.h"
#include "core/engine/optimizers/progress.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace swarmseg {

class PhotoData;
class TableData;
struct FixedCentres;
struct FoundCentres;
struct PhotoTask;
struct Run;
struct SearchResult;

/// The method that searches for k centres with an optimizer, and gives each pixel or row to the nearest.
struct Clusters {
    static constexpr const char* name = "clusters";
    static constexpr std::size_t maxPins = 32;

    std::string algorithm = "swap";
    int k = 8;
    FeatureSpace features = {};
    int seed = 1;
    std::optional<std::int64_t> budget = std::nullopt; ///< Of evaluations. Without one the algorithm decides.
    ParameterValues parameters = {};                   ///< Only those that the user set.
    /// Makes `k` the lower end of a range, from which the program chooses.
    std::optional<int> maxK = std::nullopt;
    /// Colours that each keep a cluster of their own, among the k.
    std::vector<Color> pins = {};

    bool operator==(const Clusters&) const = default;

    /// "C-Bat", or "K-means restarts".
    std::string title() const;
    Run run(const PhotoTask& task) const;
    /// `earlier` is taken in place of a search if it was made with these settings.
    Run run(const TableData& table, const RunControl& control,
            const std::shared_ptr<const SearchResult>& earlier = {}) const;
    FoundCentres findCentres(const PhotoTask& task) const;

    /// Its features, with the weight of position that is used on that photo.
    FeatureSpace featuresOn(const PhotoData& searched) const;
    /// The centres that it found in the features `used`, for other photos. `colors` has one for each.
    FixedCentres frozen(const FeatureSpace& used, std::span<const float> centres,
                        std::span<const Color> colors) const;

    /// With the usual range of k.
    Clusters withAutomaticK() const;
    /// "8", "auto" or "3..12". The setter throws `InvalidSetting`.
    std::string kText() const;
    void setK(std::string_view text);
    /// Does nothing if the colour is pinned already. Throws `InvalidSetting` beyond `maxPins`, or unless it
    /// clusters by colour.
    void pin(Color color);
    Needs needs() const { return algorithmNamed(algorithm).needs(arguments()); }
    /// A value for each parameter of the algorithm. Throws `InvalidSetting` if any setting is wrong.
    Arguments arguments() const;
};

} // namespace swarmseg
