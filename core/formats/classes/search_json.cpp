#include "core/formats/classes/search_json.h"

#include "core/formats/classes/settings_json.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

namespace swarmseg {
namespace {

std::vector<float> coordinatesFrom(const QJsonValue& value)
{
    std::vector<float> numbers = unpackedFrom<float>(value);
    requireThat(std::ranges::all_of(numbers, [](float number) { return std::abs(number) < 1e18F; }),
                "a centre of a search is no number");
    return numbers;
}

/// JSON has no infinity, and holds null for it.
double orInfinity(const QJsonValue& value)
{
    return value.toDouble(std::numeric_limits<double>::infinity());
}

QJsonValue choiceJson(const std::optional<KChoice>& choice)
{
    if (!choice) {
        return {};
    }
    const auto candidateJson = [](const KChoice::Candidate& each) {
        return QJsonObject{
            {"k", each.k}, {"mse", each.mse}, {"explained", each.explained}, {"score", each.score}};
    };
    return QJsonObject{{"candidates", listJson(choice->candidates, candidateJson)},
                       {"suggested", choice->suggested},
                       {"reason", textJson(choice->reason)},
                       {"ms", choice->milliseconds}};
}

std::optional<KChoice> choiceFrom(const QJsonValue& value)
{
    if (!value.isObject()) {
        return std::nullopt;
    }
    const auto candidateFrom = [](const QJsonValue& each) {
        return KChoice::Candidate{each["k"].toInt(),
                                  each["mse"].toDouble(),
                                  each["explained"].toDouble(),
                                  orInfinity(each["score"]),
                                  {}};
    };
    const int suggested = value["suggested"].toInt();
    requireThat(suggested >= 1 && suggested <= maxClusters, "a sweep needs its \"suggested\" k");
    return KChoice{listFrom(value["candidates"], candidateFrom), suggested, textFrom(value["reason"]),
                   value["ms"].toDouble()};
}

} // namespace

QJsonObject searchJson(const SearchResult& search)
{
    const Clustering& found = search.clustering;
    const auto pointJson = [](const TracePoint& point) {
        return QJsonObject{{"evaluations", qint64{point.evaluations}},
                           {"ms", point.milliseconds},
                           {"cost", point.cost},
                           {"centres", packedJson(point.centres)}};
    };
    return {{"settings", toJson(Settings{search.settings})},
            {"centres", packedJson(found.centres.values)},
            {"axis_scales", packedJson(found.centres.axisScales)},
            {"trace", listJson(found.trace, pointJson)},
            {"cost_before_polish", found.costBeforePolish},
            {"cost_after_polish", found.costAfterPolish},
            {"iterations", found.iterations},
            {"search_ms", found.searchMilliseconds},
            {"polish_ms", found.polishMilliseconds},
            {"stopped", found.stopped},
            {"k_choice", choiceJson(search.choice)}};
}

std::shared_ptr<const SearchResult> searchFrom(const QJsonValue& value)
{
    const auto pointFrom = [](const QJsonValue& point) {
        return TracePoint{point["evaluations"].toInteger(), point["ms"].toDouble(), orInfinity(point["cost"]),
                          coordinatesFrom(point["centres"])};
    };
    const Clustering found{{coordinatesFrom(value["centres"]), coordinatesFrom(value["axis_scales"])},
                           listFrom(value["trace"], pointFrom),
                           value["cost_before_polish"].toDouble(),
                           value["cost_after_polish"].toDouble(),
                           value["iterations"].toInt(),
                           value["search_ms"].toDouble(),
                           value["polish_ms"].toDouble(),
                           value["stopped"].toBool()};
    requireThat(!found.trace.empty(), "a search needs its \"trace\"");
    return std::make_shared<SearchResult>(
        SearchResult{settingsFromJson(value["settings"].toObject()).searchOrOrigin(), found,
                     choiceFrom(value["k_choice"])});
}

} // namespace swarmseg
