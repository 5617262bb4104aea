#include "core/io/run_json.h"

#include "core/comparison/measures.h"
#include "core/segmentation/table_data.h"

namespace swarmseg {
namespace {

QJsonArray classesOf(const Segmentation& segmentation, const char* sizeKey)
{
    QJsonArray classes;
    for (const Cluster& cluster : segmentation.clusters) {
        QJsonArray centre;
        std::ranges::copy(cluster.centre, std::back_inserter(centre));
        classes.append(QJsonObject{{"id", classes.size() + 1},
                                   {sizeKey, qint64{cluster.size}},
                                   {"spread", cluster.spread()},
                                   {"share", segmentation.share(cluster)},
                                   {"color", toHex(cluster.color).c_str()},
                                   {"centre", centre}});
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

void addInput(QJsonObject& object, const Segmentation& segmentation, const Dataset& data)
{
    const char* sizeKey = data.isPhoto() ? "pixels" : "rows";
    object[sizeKey] = qint64{segmentation.size()};
    object["classes"] = classesOf(segmentation, sizeKey);
    if (const TableData* table = data.asTable()) {
        QJsonArray labels;
        std::ranges::copy(segmentation.labels->pixels(), std::back_inserter(labels));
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

QJsonObject toJson(const Contender& contender, const Dataset& data)
{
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
    addInput(object, run.segmentation, data);
    object["cost"] = run.settings.needs().index.value_or("SSE").c_str();
    if (run.choice) {
        object["k_choice"] = describeSweep(*run.choice);
    }
    if (!run.notice.empty()) {
        object["notice"] = run.notice.c_str();
    }
    return object;
}

} // namespace swarmseg
