#include "core/engine/optimizers/search.h"

#include "core/engine/base/errors.h"

#include <algorithm>
#include <ranges>
#include <tbb/parallel_for.h>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

std::vector<Agent*> pointersTo(std::span<Agent> agents)
{
    std::vector<Agent*> pointers(agents.size());
    std::ranges::iota(pointers, agents.data());
    return pointers;
}

} // namespace

Search::Search(const Summary& summary, const SearchOptions& options, RunControl control)
    : summary_(summary),
      options_(options),
      control_(std::move(control)),
      random_(options.seed),
      rows_(summary.points.weights()),
      range_((asCentre(points().highest()) - asCentre(points().lowest())).replicate(options.k, 1))
{
}

Centres Search::randomRows(int count)
{
    Centres centres(count, points().dimensions());
    std::vector<int> taken;
    std::optional<Roulette> lessTaken;
    int repeats = 0;
    while (std::ssize(taken) < count) {
        const int row = (lessTaken ? *lessTaken : rows_).spin(random_);
        if (std::ranges::find(taken, row) == taken.end()) {
            centres.row(std::ssize(taken)) = asCentre(points().point(row));
            taken.push_back(row);
        } else if (++repeats % 8 == 0) { // A few heavy rows could be drawn for ever.
            std::vector weights(points().weights().begin(), points().weights().end());
            for (const int each : taken) {
                weights[each] = 0;
            }
            lessTaken.emplace(weights);
        }
    }
    return centres;
}

void Search::evaluate(std::span<Agent> agents)
{
    evaluateAll(agents, kMeansStep);
}

void Search::evaluateInPlace(std::span<Agent> agents)
{
    evaluateAll(agents,
                [](const PointSet& points, Agent& agent) { agent.cost = sseOf(points, agent.centres); });
}

void Search::evaluateAll(std::span<Agent> agents, Evaluation evaluation)
{
    for (Agent& skipped : agents.subspan(step(pointersTo(agents), evaluation))) {
        skipped.cost = std::numeric_limits<double>::infinity();
    }
}

void Search::converge(std::span<Agent> agents, int steps, double tolerance)
{
    std::vector<Agent*> active = pointersTo(agents);
    std::vector<double> before(agents.size(), std::numeric_limits<double>::infinity());
    for (int made = 0; made < steps && !active.empty() && running(); ++made) {
        step(active, kMeansStep);
        std::erase_if(active, [&](const Agent* agent) {
            const double gain = std::exchange(before[agent - agents.data()], agent->cost) - agent->cost;
            return !agent->moved || (tolerance > 0 && gain < tolerance * agent->cost);
        });
    }
}

std::size_t Search::step(std::span<Agent* const> agents, Evaluation evaluation)
{
    // In helpings, so that a huge swarm can be watched and stopped too.
    constexpr std::int64_t helping = 32;
    std::size_t done = 0;
    while (done < agents.size() && running()) {
        const std::int64_t allowed =
            options_.budget ? std::min(helping, *options_.budget - evaluations_) : helping;
        const auto some = agents.subspan(done, std::min<std::size_t>(allowed, agents.size() - done));
        std::vector<Agent> proposed(options_.onEvaluation ? some.size() : 0);
        std::ranges::transform(some.first(proposed.size()), proposed.begin(),
                               [](const Agent* agent) { return *agent; });
        tbb::parallel_for(std::size_t{0}, some.size(), [&](std::size_t index) {
            throwIfCancelled(control_.cancel);
            Agent& agent = *some[index];
            for (auto centre : agent.centres.rowwise()) {
                centre = centre.max(asCentre(points().lowest())).min(asCentre(points().highest()));
            }
            evaluation(points(), agent);
            agent.cost = summary_.costOfPoints(agent.cost);
        });
        for (Agent* agent : some) {
            agent->id = agent->id != 0 ? agent->id : ++lastId_;
            tally(*agent, agent->centres.rows() == k());
        }
        for (std::size_t index = 0; index < proposed.size(); ++index) {
            options_.onEvaluation(proposed[index], *some[index]);
        }
        done += some.size();
        report();
    }
    if (recording() != nullptr) {
        const auto copyOf = [](const Agent* agent) { return *agent; };
        recording()->addEvaluated(
            evaluations_, std::vector(std::from_range, agents.first(done) | std::views::transform(copyOf)));
    }
    return done;
}

void Search::show(std::span<const Agent> population) const
{
    if (recording() != nullptr) {
        recording()->addPopulation(evaluations_, population);
    }
}

Assignment Search::inspect(const Centres& centres)
{
    ++evaluations_;
    return assignPoints(points(), flat(centres));
}

void Search::record(const Centres& centres, double sse)
{
    recordCost(centres, centres, summary_.costOfPoints(sse));
}

void Search::recordCost(const Centres& proposed, const Centres& centres, double cost)
{
    const Agent evaluated{centres, cost};
    tally(evaluated, true);
    if (recording() != nullptr) {
        recording()->addEvaluated(evaluations_, {&evaluated, 1});
    }
    if (options_.onEvaluation) {
        options_.onEvaluation({proposed}, evaluated);
    }
    report();
}

void Search::limitEvaluations(std::int64_t evaluations)
{
    options_.budget = std::min(options_.budget.value_or(evaluations), evaluations);
}

double Search::spentShare() const
{
    return options_.budget ? static_cast<double>(evaluations_) / static_cast<double>(*options_.budget) : 0;
}

void Search::tally(const Agent& agent, bool isSolution)
{
    ++evaluations_;
    if (isSolution && agent.cost < best_.cost) {
        best_ = agent;
        const auto centres = flat(best_.centres);
        trace_.push_back({evaluations_, milliseconds(), best_.cost, {centres.begin(), centres.end()}});
    }
}

void Search::report()
{
    throwIfCancelled(control_.cancel);
    if (control_.onProgress && !trace_.empty()) {
        const Stopwatch observer;
        control_.onProgress({trace_, evaluations_, milliseconds(), progress()});
        observerMilliseconds_ += observer.milliseconds();
    }
}

bool Search::running() const
{
    throwIfCancelled(control_.cancel);
    const bool spent = options_.budget && evaluations_ >= *options_.budget;
    return evaluations_ == 0 || (!spent && best_.cost > 0 && !control_.stop.stop_requested());
}

bool Search::nextIteration(int limit)
{
    const auto done = std::ssize(bestBeforeIteration_);
    if (done >= limit || !running()) {
        return false;
    }
    iterationsDone_ = static_cast<double>(done) / limit;
    bestBeforeIteration_.push_back(best_.cost);
    return true;
}

bool Search::stalled(int iterations, double tolerance) const
{
    return std::ssize(bestBeforeIteration_) >= iterations &&
           *(bestBeforeIteration_.end() - iterations) - best_.cost < tolerance * best_.cost;
}

Trace Search::trace() const
{
    Trace trace = trace_;
    if (trace.empty() || trace.back().evaluations < evaluations_) {
        const auto centres = flat(best_.centres);
        trace.push_back({evaluations_, milliseconds(), best_.cost, {centres.begin(), centres.end()}});
    }
    return trace;
}

} // namespace swarmseg
