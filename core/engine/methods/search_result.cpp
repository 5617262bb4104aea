#include "core/engine/methods/search_result.h"

#include "core/engine/image/raster.h"

#include <algorithm>
#include <string>

namespace swarmseg {
namespace {

/// For the centres that the search has to find, beside the pinned ones; at least one.
Clusters withoutPins(Clusters settings)
{
    const auto unpinned = [&](int k) { return std::max(1, k - static_cast<int>(settings.pins.size())); };
    settings.k = unpinned(settings.k);
    settings.maxK = settings.maxK ? std::optional(unpinned(*settings.maxK)) : std::nullopt;
    return settings;
}

} // namespace

bool SearchResult::answers(const Clusters& wanted, std::size_t dimensions) const
{
    // A result that was read from a file may have been damaged there.
    const auto fits = [&](const std::vector<float>& centres) {
        return !centres.empty() && centres.size() % dimensions == 0 &&
               centres.size() / dimensions <= maxClusters;
    };
    const std::vector<float>& scales = clustering.centres.axisScales;
    return settings == wanted && fits(clustering.centres.values) &&
           (scales.empty() || scales.size() == dimensions) &&
           std::ranges::all_of(clustering.trace, [&](const TracePoint& point) {
               return point.centres.empty() || fits(point.centres);
           });
}

double SearchResult::milliseconds() const
{
    return (choice ? choice->milliseconds : 0) + clustering.searchMilliseconds +
           clustering.polishMilliseconds;
}

Clusters SearchResult::repeatableSettings() const
{
    if (!clustering.stopped) {
        return settings;
    }
    Clusters repeat = decidedSettings();
    repeat.budget = clustering.evaluations();
    return repeat;
}

Clusters SearchResult::decidedSettings() const
{
    Clusters decided = settings;
    if (choice) {
        decided.setK(std::to_string(choice->suggested));
    }
    return decided;
}

std::shared_ptr<const Summary> summaryFor(const PointSource& points, const Clusters& settings)
{
    const Needs needs = settings.needs();
    return points.summary({settings.k, needs.maxPoints, needs.maxPoints.has_value(), needs.maxCoordinates});
}

std::shared_ptr<const SearchResult> searchFor(const PointSource& points, const Clusters& settings,
                                              const RunControl& control, const AddPins& addPins)
{
    settings.arguments(); // Refuses wrong settings before any work.
    SearchResult result{settings, {}};
    if (settings.maxK && !algorithmNamed(settings.algorithm).findsK) {
        result.choice = sweepK(points, settings, control);
    }
    const Clusters decided = result.decidedSettings();
    const auto summary = summaryFor(points, decided);
    result.clustering = cluster(*summary, withoutPins(decided), control);
    if (addPins && !settings.pins.empty()) {
        addPins(*summary, result.clustering.centres.values);
    }
    return std::make_shared<SearchResult>(std::move(result));
}

} // namespace swarmseg
