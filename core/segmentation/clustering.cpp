#include "core/segmentation/clustering.h"

#include "core/base/errors.h"
#include "core/optimizers/search.h"

#include <utility>

namespace swarmseg {
namespace {

/// K-means on the finest points: to the end if they are the data, else while it gains more than a sample
/// can tell.
void polish(const Summary& summary, Agent& agent, const std::stop_token& cancel)
{
    const int steps = summary.finer ? 50 : 300;
    const double tolerance = summary.finer ? 2e-5 : 0;
    double before = std::numeric_limits<double>::infinity();
    for (int step = 0; step < steps; ++step) {
        throwIfCancelled(cancel);
        kMeansStep(summary.finest(), agent);
        if (!agent.moved || std::exchange(before, agent.cost) - agent.cost < tolerance * agent.cost) {
            break;
        }
    }
    agent.cost = summary.costOfFinest(agent.cost);
}

} // namespace

Clustering cluster(const Summary& summary, const Settings& settings, const RunControl& control)
{
    const Arguments arguments = settings.arguments();
    const int k = std::min(settings.k, summary.points.size());
    Search search(summary, {k, static_cast<std::uint64_t>(settings.seed), settings.budget}, control);
    algorithmNamed(settings.algorithm).run(search, arguments);

    Clustering result;
    result.trace = search.trace();
    result.searchMilliseconds = search.milliseconds();
    result.stopped = control.stop.stop_requested();

    const Stopwatch stopwatch;
    Agent best{search.best().centres};
    result.costBeforePolish = result.costAfterPolish =
        summary.costOfFinest(sseOf(summary.finest(), best.centres));
    if (arguments.isOn(polishParameter())) {
        polish(summary, best, control.cancel);
        result.costAfterPolish = std::min(best.cost, result.costBeforePolish);
    }
    fillEmptyClusters(summary.finest(), best.centres);
    result.centres.assign(flat(best.centres).begin(), flat(best.centres).end());
    result.polishMilliseconds = stopwatch.milliseconds();
    return result;
}

} // namespace swarmseg
