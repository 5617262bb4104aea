#pragma once

#include "core/engine/base/stopwatch.h"
#include "core/engine/features/summary.h"
#include "core/engine/optimizers/agent.h"
#include "core/engine/optimizers/progress.h"
#include "core/engine/optimizers/random.h"
#include "core/engine/optimizers/recording.h"

#include <functional>
#include <optional>

namespace swarmseg {

struct SearchOptions {
    int k = 1; ///< At most the number of points.
    std::uint64_t seed = 1;
    std::optional<std::int64_t> budget = std::nullopt; ///< Of evaluations.
    std::optional<int> maxK = std::nullopt;            ///< For a search that finds k; then `k` is the least.
    /// Is told of each evaluation, in order: what the optimizer proposed, and what became of it.
    std::function<void(const Agent& proposed, const Agent& evaluated)> onEvaluation = {};
};

/// All that an optimizer sees of the world. It counts evaluations, keeps the best solution and the trace, and
/// reports progress. An evaluation is one pass of a set of centres over the points.
class Search {
public:
    Search(const Summary& summary, const SearchOptions& options, RunControl control = {});

    const PointSet& points() const { return summary_.points; }
    const Summary& summary() const { return summary_; }
    int k() const { return options_.k; }
    int maxK() const { return options_.maxK.value_or(k()); }
    Random& random() { return random_; }

    /// Highest less lowest of each feature, once for each of k centres.
    const Centres& range() const { return range_; }

    /// A row of the data: heavier points are drawn more often.
    int randomRow() { return rows_.spin(random_); }

    /// Different rows; k of them unless told otherwise.
    Centres randomRows(int count);
    Centres randomRows() { return randomRows(k()); }

    /// Clamps each agent to the bounds of the data, and gives it one K-means step and its cost. Those that
    /// the budget does not reach get an infinite cost.
    void evaluate(std::span<Agent> agents);
    /// Likewise, but without the K-means step: the cost is that of the centres where they are.
    void evaluateInPlace(std::span<Agent> agents);

    /// Evaluates each agent until it rests, gains less than `tolerance` of its cost or has made `steps`.
    void converge(std::span<Agent> agents, int steps, double tolerance = 0);

    /// An evaluation that moves nothing, and tells which points the centres serve badly.
    Assignment inspect(const Centres& centres);

    /// Counts a pass that the optimizer made itself, in which it found `sse` for `centres`.
    void record(const Centres& centres, double sse);

    /// Counts an evaluation that has a cost of the optimizer's own, and any number of centres.
    /// `centres` are what is left of those that were `proposed`.
    void recordCost(const Centres& proposed, const Centres& centres, double cost);

    /// An answer to take in place of the best, from a method that does not optimise.
    struct Conclusion {
        Centres centres;
        std::vector<float> axisScales; ///< What it multiplies each axis by before it measures.
    };
    void conclude(Conclusion conclusion) { conclusion_ = std::move(conclusion); }
    const std::optional<Conclusion>& conclusion() const { return conclusion_; }

    /// Lowers the budget to `evaluations`.
    void limitEvaluations(std::int64_t evaluations);
    /// Of the budget; 0 without one.
    double spentShare() const;
    /// Of the budget or of the iterations, whichever is further.
    double progress() const { return std::max(spentShare(), iterationsDone_); }

    /// False once the budget is spent, the error is 0, or the user has asked to stop.
    bool running() const;

    /// Starts another of at most `limit` iterations, if the search is still running.
    bool nextIteration(int limit = std::numeric_limits<int>::max());
    int iterations() const { return static_cast<int>(bestBeforeIteration_.size()); }

    /// Whether the last `iterations` gained less than `tolerance` of the best cost.
    bool stalled(int iterations, double tolerance) const;

    /// The best solution that was ever evaluated; without centres if no cost was finite.
    const Agent& best() const { return best_; }
    std::int64_t evaluations() const { return evaluations_; }
    double milliseconds() const { return stopwatch_.milliseconds() - observerMilliseconds_; }
    Trace trace() const;

    /// Null while nobody watches. Watchers see whatever is evaluated, so an optimizer need not use it.
    SearchRecording* recording() const { return control_.recording; }
    /// Lets watchers see this population from now on, in place of what is evaluated.
    void show(std::span<const Agent> population) const;

private:
    using Evaluation = void (*)(const PointSet& points, Agent& agent);

    /// Returns how many of them the budget allowed.
    std::size_t step(std::span<Agent* const> agents, Evaluation evaluation);
    void evaluateAll(std::span<Agent> agents, Evaluation evaluation);
    void tally(const Agent& agent, bool isSolution);
    void report();

    const Summary& summary_;
    SearchOptions options_;
    RunControl control_;
    Stopwatch stopwatch_;
    Random random_;
    Roulette rows_;
    Centres range_;
    Agent best_;
    std::optional<Conclusion> conclusion_;
    Trace trace_;
    std::vector<double> bestBeforeIteration_;
    std::int64_t evaluations_ = 0;
    int lastId_ = 0;
    double iterationsDone_ = 0; ///< As a share of their limit.
    double observerMilliseconds_ = 0;
};

} // namespace swarmseg
