#include "core/engine/methods/clusters.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/stopwatch.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/pins.h"
#include "core/engine/methods/run.h"
#include "core/engine/methods/search_result.h"
#include "core/engine/methods/setting_list.h"
#include "core/engine/partition/nearest_centres.h"
#include "core/engine/table/table_data.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

namespace swarmseg {
namespace {

class ClusterFindings final : public Findings {
public:
    /// `all` are the clusters of the partition, then those that the clean-up emptied.
    ClusterFindings(std::shared_ptr<const SearchResult> search, FeatureSpace features,
                    const std::vector<Part>& all)
        : search_(std::move(search)), features_(std::move(features))
    {
        for (const Part& cluster : all) {
            centres_.append_range(cluster.centre);
            colors_.push_back(cluster.color);
        }
    }

    std::shared_ptr<const SearchResult> search() const override { return search_; }
    FeatureSpace features() const override { return features_; }
    Method frozen() const override { return search_->settings.frozen(features_, centres_, colors_); }

private:
    std::shared_ptr<const SearchResult> search_;
    FeatureSpace features_;
    std::vector<float> centres_;
    std::vector<Color> colors_;
};

/// Nearly always the order of the clusters' mean colours, which saves looking up every pixel's new number.
std::vector<float> darkToLight(std::span<const float> centres, const PixelFeatures& features)
{
    std::vector<std::pair<double, std::vector<float>>> sorted;
    for (std::size_t first = 0; first < centres.size(); first += features.dimensions()) {
        const auto centre = centres.subspan(first, features.dimensions());
        sorted.emplace_back(features.lightnessOf(centre), std::vector(centre.begin(), centre.end()));
    }
    std::ranges::sort(sorted);
    std::vector<float> values;
    for (const auto& [lightness, centre] : sorted) {
        values.append_range(centre);
    }
    return values;
}

/// A pinned cluster is known by its pin, so that it stays the same unit whatever else changes.
Key keyOfCluster(const Part& cluster, std::optional<Color> pin)
{
    if (pin) {
        return keyOfPin(*pin);
    }
    KeyBuilder key('c');
    for (const double coordinate : cluster.centre) {
        key.add(std::bit_cast<std::uint64_t>(coordinate));
    }
    return key.key();
}

/// The clusters that have pixels, from dark to light by their mean colours.
Partition inOrder(const NearestCentres& nearest, const std::vector<std::optional<Color>>& pins)
{
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < nearest.clusters.size(); ++index) {
        if (nearest.clusters[index].size > 0) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {},
                             [&](std::size_t index) { return luminance(nearest.clusters[index].color); });

    // An empty cluster must not pass for one that is left out.
    std::vector<ClassId> newLabels(nearest.clusters.size() + 1, 1);
    newLabels[0] = 0;
    std::vector<Part> parts;
    std::vector<Key> keys;
    for (const std::size_t index : order) {
        parts.push_back(nearest.clusters[index]);
        parts.back().color =
            pins[index].value_or(parts.back().color); // The duller pixels around it would grey it.
        keys.push_back(keyOfCluster(parts.back(), pins[index]));
        newLabels[index + 1] = static_cast<ClassId>(parts.size());
    }
    const bool unchanged = order.size() == nearest.clusters.size() && std::ranges::is_sorted(order);
    Partition partition = Partition::ofClusters(
        unchanged ? nearest.labels : nearest.labels.regrouped(newLabels, {}), parts, keys);
    for (std::size_t place = 0; place < order.size(); ++place) {
        partition.units[place].pinned = pins[order[place]].has_value();
    }
    return partition;
}

std::string classCountText(int count)
{
    return count == 1 ? "is 1 class" : "are " + std::to_string(count) + " classes";
}

/// Why the search gave so many clusters. `point` is what the data has too few different ones of.
std::string noticeOfSearch(const SearchResult& search, int found, const std::string& data,
                           const std::string& point)
{
    if (found < search.settings.k) {
        return "The " + data + " has only " + std::to_string(found) + " " + point + (found == 1 ? "" : "s") +
               ", so there " + classCountText(found) + " instead of " + std::to_string(search.settings.k) +
               ".";
    }
    if (std::isinf(search.clustering.trace.back().cost)) {
        return "The search found no valid split: some cluster was always too small. There " +
               classCountText(found) + ", from a random start.";
    }
    return search.choice ? search.choice->reason : "";
}

std::string noticeOnPhoto(const SearchResult& search, const FeatureSpace& features,
                          const Partition& partition, std::size_t emptied)
{
    const Clusters& settings = search.settings;
    if (emptied > 0) {
        return "There " + classCountText(partition.k()) + ": the clean-up left no pixel to " +
               std::to_string(emptied) + " more.";
    }
    if (partition.k() > settings.maxK.value_or(settings.k)) {
        return "There " + classCountText(partition.k()) +
               ": one for each pinned colour, and one for the rest.";
    }
    std::vector<Color> absent = settings.pins;
    std::erase_if(
        absent, [&](Color pin) { return std::ranges::contains(partition.units, keyOfPin(pin), &Unit::key); });
    if (!absent.empty() && partition.k() >= settings.k) {
        return "No pixel is close to the pinned " + listed(absent, toHex) +
               ", so another cluster takes its place.";
    }
    constexpr std::array kinds{"distinct colour", "distinct chroma value", "grey level", "distinct texture"};
    return noticeOfSearch(search, partition.k(), "photo",
                          features.usesPosition() ? "pixel"
                                                  : kinds.at(static_cast<std::size_t>(features.kind)));
}

} // namespace

std::string Clusters::title() const
{
    const auto starts = parameters.find("starts");
    return algorithmNamed(algorithm).title +
           (starts != parameters.end() && starts->second > 1 ? " restarts" : "");
}

FeatureSpace Clusters::featuresOn(const PhotoData& searched) const
{
    return searched.completed(features, maxK.value_or(k));
}

FoundCentres Clusters::findCentres(const PhotoTask& task) const
{
    const Photo& photo = task.labelled.photo(); // A pinned colour may lie outside what is searched.
    requirePinnable(pins, photo);
    const FeatureSpace space = featuresOn(task.searched);
    std::shared_ptr<const SearchResult> search = task.earlier.search;
    if (!search || !search->answers(*this, task.searched.features(space)->dimensions())) {
        const auto addPins = [&](const Summary& summary, std::vector<float>& centres) {
            centres = withPins(centres, pins, photo, space.colorFeaturesOf(photo), summary);
        };
        search = searchFor(PixelPoints(task.searched, space), *this, task.control, addPins);
    }
    return {space, search->clustering.centres.values, search};
}

Run Clusters::run(const PhotoTask& task) const
{
    const FoundCentres found = findCentres(task);
    const Stopwatch labelling;
    const Photo& photo = task.labelled.photo();
    const auto points = task.labelled.features(found.features);
    std::vector<float> centres = found.values;
    std::vector<std::optional<Color>> pinOfCentre(centres.size() / points->dimensions());
    if (features.isColor()) {
        const PixelFeatures colors = found.features.colorFeaturesOf(photo);
        centres = darkToLight(centres, colors);
        pinOfCentre = pinsAmong(centres, pins, colors);
    } else { // Textures often have the same mean colour, and must still be numbered alike in every run.
        auto rows = centres | std::views::chunk(points->dimensions()) |
                    std::ranges::to<std::vector<std::vector<float>>>();
        std::ranges::sort(rows);
        centres.assign_range(std::views::join(rows));
    }
    const NearestCentres nearest =
        nearestCentres(photo, *points, centres, task.cleanup, arePinned(pinOfCentre), task.control.cancel);

    Run run{.partition = inOrder(nearest, pinOfCentre)};
    std::vector<Part> all = run.partition.parts;
    for (std::size_t index = 0; index < nearest.clusters.size(); ++index) {
        if (nearest.emptiedByCleanup[index]) {
            all.push_back(nearest.clusters[index]);
        }
    }
    run.findings = std::make_shared<ClusterFindings>(found.search, found.features, all);
    run.notice =
        noticeOnPhoto(*found.search, found.features, run.partition, all.size() - run.partition.parts.size());
    run.labelMilliseconds = labelling.milliseconds();
    return run;
}

Run Clusters::run(const TableData& table, const RunControl& control,
                  const std::shared_ptr<const SearchResult>& earlier) const
{
    const auto search = earlier && earlier->answers(*this, table.table().dimensions())
                            ? earlier
                            : searchFor(table, *this, control);
    const Stopwatch labelling;
    Run run{{*this}, table.assign(search->clustering.centres, control.cancel)};
    run.findings = std::make_shared<ClusterFindings>(search, features, run.partition.parts);
    run.notice = noticeOfSearch(*search, run.partition.k(), "table", "distinct row");
    run.labelMilliseconds = labelling.milliseconds();
    return run;
}

FixedCentres Clusters::frozen(const FeatureSpace& used, std::span<const float> centres,
                              std::span<const Color> colors) const
{
    FixedCentres fixed{*this, {}, features.colorSpace};
    fixed.origin.features = used;
    const std::size_t dimensions = centres.size() / colors.size();
    for (std::size_t j = 0; j < colors.size(); ++j) {
        const auto centre = centres.subspan(j * dimensions, dimensions);
        fixed.centres.push_back({{centre.begin(), centre.end()}, colors[j]});
    }
    return fixed.withoutPosition();
}

Clusters Clusters::withAutomaticK() const
{
    Clusters automatic = *this;
    automatic.k = 2;
    automatic.maxK = 20;
    return automatic;
}

std::string Clusters::kText() const
{
    if (*this == withAutomaticK()) {
        return "auto";
    }
    return std::to_string(k) + (maxK ? ".." + std::to_string(*maxK) : "");
}

void Clusters::setK(std::string_view text)
{
    if (text == "auto") {
        *this = withAutomaticK();
        return;
    }
    const Parameter& parameter = parameterNamed("k");
    const std::size_t dots = text.find("..");
    k = static_cast<int>(parameter.parse(text.substr(0, dots)));
    const int most =
        dots == std::string_view::npos ? k : static_cast<int>(parameter.parse(text.substr(dots + 2)));
    maxK = most == k ? std::nullopt : std::optional(most);
}

void Clusters::pin(Color color)
{
    requirePinnable(features);
    if (std::ranges::contains(pins, color)) {
        return;
    }
    if (pins.size() >= maxPins) {
        throw InvalidSetting("At most " + std::to_string(maxPins) + " colours can be pinned.");
    }
    pins.push_back(color);
}

Arguments Clusters::arguments() const
{
    checkRanges({*this});
    if (!pins.empty()) {
        requirePinnable(features);
    }
    if (maxK.value_or(k) < k) {
        throw InvalidSetting("The range of k must rise, but " + kText() + " falls.");
    }
    return algorithmNamed(algorithm).argumentsFrom(parameters, budget.has_value());
}

} // namespace swarmseg
