#include "core/io/run_json.h"

#include "core/comparison/measures.h"
#include "core/segmentation/table_data.h"

namespace swarmseg {
namespace {

QJsonArray classesOf(const Contender& contender, const char* sizeKey, const std::optional<Scale>& scale)
{
    QJsonArray classes;
    ClassId id = 0;
    for (const ShownClass& shown : contender.legend.classes) {
        ++id;
        if (shown.style.leftOut) {
            continue;
        }
        QJsonObject entry{{"id", id},
                          {"name", contender.legend.nameOf(id).c_str()},
                          {sizeKey, qint64{shown.size}},
                          {"share", contender.legend.share(shown)},
                          {"color", toHex(shown.color).c_str()}};
        if (shown.clusters.size() == 1) {
            const Cluster& cluster = contender.run->segmentation.clusters[shown.clusters.front()];
            QJsonArray centre;
            std::ranges::copy(cluster.centre, std::back_inserter(centre));
            entry["centre"] = centre;
            entry["spread"] = cluster.spread();
            if (const auto& footprint = cluster.footprint) {
                entry["x"] = footprint->place(0);
                entry["y"] = footprint->place(1);
                entry["box"] = QJsonArray{footprint->lowest[0], footprint->lowest[1], footprint->extent(0),
                                          footprint->extent(1)};
            }
        }
        if (scale) {
            entry["area"] = scale->areaOf(shown.size);
        }
        classes.append(entry);
    }
    return classes;
}

QJsonObject describeSweep(const KChoice& choice)
{
    QJsonArray candidates;
    for (const KChoice::Candidate& candidate : choice.candidates) {
        candidates.append(QJsonObject{{"k", candidate.k},
                                      {"mse_estimate", candidate.mse},
                                      {"calinski_harabasz_estimate", candidate.score}});
    }
    return {{"suggested", choice.suggested}, {"reason", choice.reason.c_str()}, {"candidates", candidates}};
}

void addInput(QJsonObject& object, const Comparison& comparison, std::size_t index)
{
    const Dataset& data = *comparison.data;
    const Segmentation& segmentation = comparison.contenders[index].run->segmentation;
    const char* sizeKey = data.isPhoto() ? "pixels" : "rows";
    object[sizeKey] = qint64{segmentation.size()};
    object["classes"] = classesOf(comparison.contenders[index], sizeKey, comparison.scale);
    object["shares_of"] = (std::to_string(comparison.contenders[index].legend.keptSize()) + " " +
                           comparison.baseOfShares(index))
                              .c_str();
    if (const TableData* table = data.asTable()) {
        QJsonArray labels;
        std::ranges::copy(segmentation.labels.all(), std::back_inserter(labels));
        QJsonArray features;
        std::ranges::transform(table->table().features, std::back_inserter(features), QString::fromStdString);
        object["labels"] = labels;
        object["features"] = features;
        return;
    }
    object["width"] = data.picture()->width();
    object["height"] = data.picture()->height();
    if (const auto white = data.picture()->whiteLevel()) {
        object["white_level"] = *white;
    }
}

} // namespace

QJsonObject toJson(const Comparison& comparison, std::size_t index)
{
    const Contender& contender = comparison.contenders[index];
    const Run& run = *contender.run;
    QJsonArray convergence;
    for (const TracePoint& point : run.clustering.trace) {
        convergence.append(QJsonArray{qint64{point.evaluations}, point.cost});
    }
    QJsonObject object{{"algorithm", run.settings.algorithm.c_str()},
                       {"title", contender.title.c_str()},
                       {"seed", run.settings.seed},
                       {"settings", toJson(run.settings)},
                       {"inter", QJsonValue()},
                       {"convergence", convergence}};
    for (const Measure& measure : measures()) {
        if (const auto value = measure.valueOf(contender)) {
            object[measure.key.c_str()] = *value;
        }
    }
    addInput(object, comparison, index);
    object["cost"] = run.settings.needs().index.value_or("SSE").c_str();
    if (run.settings.detail) {
        object["detail"] = *run.settings.detail;
    }
    if (run.choice) {
        object["k_choice"] = describeSweep(*run.choice);
    }
    if (!run.notice.empty()) {
        object["notice"] = run.notice.c_str();
    }
    return object;
}

} // namespace swarmseg
