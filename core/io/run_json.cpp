#include "core/io/run_json.h"

#include "core/comparison/measures.h"

namespace swarmseg {
namespace {

QJsonArray classesOf(const Segmentation& segmentation)
{
    QJsonArray classes;
    for (const Cluster& cluster : segmentation.clusters) {
        QJsonArray centre;
        std::ranges::copy(cluster.centre, std::back_inserter(centre));
        classes.append(QJsonObject{{"id", classes.size() + 1},
                                   {"pixels", qint64{cluster.size}},
                                   {"share", segmentation.share(cluster)},
                                   {"color", toHex(cluster.color).c_str()},
                                   {"centre", centre}});
    }
    return classes;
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
                       {"width", data.picture()->width()},
                       {"height", data.picture()->height()},
                       {"pixels", qint64{run.segmentation.size()}},
                       {"classes", classesOf(run.segmentation)},
                       {"convergence", convergence}};
    for (const Measure& measure : measures()) {
        const auto value = measure.valueOf(contender);
        object[measure.key.c_str()] = value ? QJsonValue(*value) : QJsonValue();
    }
    if (const auto white = data.picture()->whiteLevel()) {
        object["white_level"] = *white;
    }
    if (!run.notice().empty()) {
        object["notice"] = run.notice().c_str();
    }
    return object;
}

} // namespace swarmseg
