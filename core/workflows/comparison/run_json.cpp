#include "core/workflows/comparison/run_json.h"

#include "core/engine/teaching/confidence.h"
#include "core/formats/classes/settings_json.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/table_input.h"

#include <QJsonObject>
#include <QJsonValue>
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

namespace swarmseg {
namespace {

QJsonObject shownClassJson(const ShownClass& shown, const Legend& legend, const char* sizeKey,
                           const std::optional<Scale>& scale)
{
    QJsonObject entry{{"id", shown.id},
                      {"name", textJson(shown.name())},
                      {sizeKey, qint64{shown.size}},
                      {"share", legend.share(shown)},
                      {"color", colorJson(shown.color)}};
    if (scale) {
        entry["area"] = scale->areaOf(shown.size);
    }
    if (!shown.bandMeans.empty()) {
        entry["means"] = listJson(shown.bandMeans);
    }
    return entry;
}

QJsonArray shownClassesJson(const Contender& contender, const Legend& legend, const char* sizeKey,
                            const std::optional<Scale>& scale)
{
    return listJson(legend.counted(), [&](const ShownClass& shown) {
        QJsonObject entry = shownClassJson(shown, legend, sizeKey, scale);
        if (shown.part && contender.settings.hasCentres()) {
            const Part& part = contender.run->partition.parts[*shown.part];
            entry["centre"] = listJson(part.centre);
            entry["spread"] = part.spread();
        }
        if (const auto& footprint = shown.footprint; footprint && shown.size > 0) {
            entry["x"] = footprint->place(0);
            entry["y"] = footprint->place(1);
            entry["box"] = QJsonArray{footprint->lowest[0], footprint->lowest[1], footprint->extent(0),
                                      footprint->extent(1)};
        }
        return entry;
    });
}

QJsonArray talliesJson(const Legend& legend, const std::optional<Scale>& scale)
{
    return listJson(legend.areas, [&](const AreaTally& area) {
        QJsonObject entry{
            {"name", textJson(area.name)}, {"excluded", area.excluded}, {"pixels", qint64{area.pixels}}};
        if (!area.excluded) {
            const Legend within = legend.within(area);
            entry["classes"] = listJson(within.counted(), [&](const ShownClass& shown) {
                return shownClassJson(shown, within, "pixels", scale);
            });
        }
        return entry;
    });
}

QJsonObject describeSweep(const KChoice& choice)
{
    const auto candidateJson = [](const KChoice::Candidate& candidate) {
        return QJsonObject{{"k", candidate.k},
                           {"mse_estimate", candidate.mse},
                           {"calinski_harabasz_estimate", candidate.score}};
    };
    return {{"suggested", choice.suggested},
            {"reason", textJson(choice.reason)},
            {"candidates", listJson(choice.candidates, candidateJson)}};
}

void addReading(QJsonObject& object, const Photo& photo)
{
    if (photo.facts().pageCount > 1) {
        object["page"] = photo.facts().page + 1;
        object["pages"] = photo.facts().pageCount;
    }
    const MappedBands* mapped = photo.bands();
    if (mapped == nullptr) {
        return;
    }
    const BandMapping& mapping = mapped->mapping;
    object["bands"] = listJson(mapping.ranges, [&](const auto& entry) {
        return QJsonObject{{"name", textJson(mapped->bands->nameOf(entry.first))},
                           {"low", entry.second.low},
                           {"high", entry.second.high},
                           {"clustered", std::ranges::contains(mapping.clustered, entry.first)}};
    });
    if (mapped->bands->holds<std::uint16_t>()) {
        object["white_level"] = mapping.ranges.at(mapping.clustered.front()).high;
    }
}

void addInput(QJsonObject& object, const Comparison& comparison, std::size_t index)
{
    const Contender& contender = comparison.contenders[index];
    const char* sizeKey = comparison.input->isPhoto() ? "pixels" : "rows";
    object[sizeKey] = qint64{contender.run->partition.size() + contender.legend.backdrop};
    const Legend legend = comparison.measuredLegend(index);
    object["classes"] = shownClassesJson(contender, legend, sizeKey, comparison.scale);
    object["shares_of"] =
        textJson(std::to_string(contender.legend.countedSize()) + " " + comparison.baseOfShares(index));
    if (const TableInput* table = comparison.input->asTable()) {
        object["labels"] =
            listJson(table->data().table().withLeftOutRows(contender.run->partition.labels.all()));
        object["features"] = listJson(table->data().table().features, textJson);
        return;
    }
    const Photo& photo = comparison.input->asPhoto()->photo();
    object["width"] = photo.width();
    object["height"] = photo.height();
    if (const FeatureSpace features = contender.features(); contender.settings.hasCentres()) {
        object["position_weight"] = features.rawPosition ? QJsonValue("raw") : features.weight();
    }
    if (const auto confidence = contender.run->findings->confidence()) {
        object["doubt"] = confidence->meanDoubt(photo);
    }
    addReading(object, photo);
    if (comparison.scale) {
        object["area_unit"] = textJson(comparison.scale->unit + "^2");
    }
    if (!contender.legend.areas.empty()) {
        object["areas"] = talliesJson(legend, comparison.scale);
    }
}

/// With the features that fixed centres were really compared in.
Settings settingsAsUsed(const Run& run)
{
    Settings settings = run.settings;
    if (auto* fixed = settings.find<FixedCentres>()) {
        fixed->origin.features = run.findings->features();
    }
    return settings;
}

} // namespace

QJsonObject toJson(const Comparison& comparison, std::size_t index)
{
    const Contender& contender = comparison.contenders[index];
    const Run& run = *contender.run;
    const auto pointJson = [](const TracePoint& point) {
        return QJsonValue(QJsonArray{qint64{point.evaluations}, point.cost});
    };
    QJsonObject object{{"algorithm", textJson(run.settings.searchOrOrigin().algorithm)},
                       {"title", textJson(contender.title)},
                       {"seed", run.settings.searchOrOrigin().seed},
                       {"settings", toJson(settingsAsUsed(run))},
                       {"inter", QJsonValue()},
                       {"convergence", listJson(run.trace(), pointJson)},
                       {"cost", textJson(contender.indexName().value_or("SSE"))}};
    if (!run.settings.hasCentres()) {
        object = {{"title", textJson(contender.title)}};
    }
    for (const Measure& measure : measures()) {
        if (const auto value = measure.valueOf(contender)) {
            object[measure.key.c_str()] = *value;
        }
    }
    addInput(object, comparison, index);
    if (contender.optimum) {
        object["optimum_thresholds"] = listJson(thresholdsBetween(contender.optimum->centres));
        object["thresholds"] = listJson(greyThresholdsOf(run.partition.centres()));
    }
    if (const auto* regions = run.settings.find<RegionOptions>()) {
        object["detail"] = regions->detail;
    }
    if (const SearchResult* search = run.search(); search != nullptr && search->choice) {
        object["k_choice"] = describeSweep(*search->choice);
    }
    const std::string ofFile = comparison.input->isPhoto() ? comparison.input->notice() : "";

    if (const std::string notice = joinSentences({ofFile, comparison.noticeOf(index)}); !notice.empty()) {
        object["notice"] = textJson(notice);
    }
    return object;
}

} // namespace swarmseg
