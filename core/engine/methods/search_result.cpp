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
    Clusters repeat = settings;
    if (clustering.stopped) {
        repeat.budget = clustering.evaluations();
    }
    if (clustering.stopped && choice) {
        repeat.setK(std::to_string(choice->suggested));
    }
    return repeat;
}

std::shared_ptr<const SearchResult> searchFor(const PointSource& points, const Clusters& settings,
                                              const RunControl& control, const AddPins& addPins)
{
    const Needs needs = settings.needs(); // Refuses wrong settings before any work.
    SearchResult result{settings, {}};
    Clusters decided = settings;
    if (settings.maxK && !algorithmNamed(settings.algorithm).findsK) {
        result.choice = sweepK(points, settings, control);
        decided.setK(std::to_string(result.choice->suggested));
    }
    const auto summary = points.summary({decided.k, needs.maxPoints, needs.maxPoints.has_value()});
    result.clustering = cluster(*summary, withoutPins(decided), control);
    if (addPins && !settings.pins.empty()) {
        addPins(*summary, result.clustering.centres.values);
    }
    return std::make_shared<SearchResult>(std::move(result));
}

} // namespace swarmseg
