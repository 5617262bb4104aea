#include "core/engine/methods/clustering.h"

#include "core/engine/base/errors.h"
#include "core/engine/optimizers/search.h"

#include <utility>

namespace swarmseg {
namespace {

/// K-means on the finest points: to the end if they are the data, else while it gains more than a sample
/// can tell.
void polish(const Summary& summary, Agent& agent, const std::stop_token& cancel)
{
    const int steps = summary.finer && !summary.finerIsData ? 50 : 300;
    const double finerTolerance = summary.finerIsData ? 1e-6 : 2e-5;
    const double tolerance = summary.finer ? finerTolerance : 0;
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

Clustering cluster(const Summary& summary, const Clusters& settings, const RunControl& control)
{
    const Arguments arguments = settings.arguments();
    const Algorithm& algorithm = algorithmNamed(settings.algorithm);
    const int points = summary.points.size();
    const int maxK = std::min(algorithm.findsK ? settings.maxK.value_or(settings.k) : settings.k, points);
    const int k = std::min(std::max(settings.k, 2), maxK); // No index can score a single cluster.
    Search search(summary, {k, static_cast<std::uint64_t>(settings.seed), settings.budget, maxK}, control);
    if (control.optimizer) {
        control.optimizer(search);
    } else if (k == 1 || k == points) { // There is nothing to search for.
        Agent only{search.randomRows()};
        search.evaluate({&only, 1});
    } else {
        algorithm.run(search, arguments);
    }

    Clustering result;
    result.trace = search.trace();
    result.iterations = search.iterations();
    result.searchMilliseconds = search.milliseconds();
    result.stopped = control.stop.stop_requested();

    const Stopwatch stopwatch;
    const auto& conclusion = search.conclusion();
    Agent best{conclusion ? conclusion->centres : search.best().centres};
    if (best.centres.rows() == 0) { // No partition was valid, and the user is told so.
        best.centres = search.randomRows();
    }
    result.costBeforePolish = result.costAfterPolish =
        summary.costOfFinest(sseOf(summary.finest(), best.centres));
    if (arguments.isOn(polishParameter())) {
        polish(summary, best, control.cancel);
        result.costAfterPolish = std::min(best.cost, result.costBeforePolish);
    }
    // Only a table takes the algorithm's weights for its axes. Those of a photo are set by the user.
    const bool inOwnMetric = conclusion && !arguments.isOn(polishParameter()) && summary.emphasis.empty();
    if (inOwnMetric) {
        result.centres.axisScales = conclusion->axisScales;
    } else {
        fillEmptyClusters(summary.finest(), best.centres);
    }
    result.centres.values.assign(flat(best.centres).begin(), flat(best.centres).end());
    result.polishMilliseconds = stopwatch.milliseconds();
    return result;
}

} // namespace swarmseg
