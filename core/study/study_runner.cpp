#include "core/study/study_runner.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/comparison/measures.h"
#include "core/segmentation/table_data.h"

#include <set>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

RunRecord recordOf(const Dataset& data, const Settings& settings, const std::stop_token& cancel)
{
    // On one thread, a run's time is its own; else it would help other runs while it waits.
    const auto run = tbb::task_arena(1).execute(
        [&] { return std::make_shared<const Run>(segment(data, settings, {cancel})); });
    const Contender contender{.settings = settings, .run = run, .scores = scoresOf(*run, data)};
    RunRecord record;
    for (const Measure& measure : measures()) {
        if (const auto value = measure.valueOf(contender); value && std::isfinite(*value)) {
            record.values[measure.key] = *value;
        }
    }
    for (const TracePoint& point : run->clustering.trace) {
        if (std::isfinite(point.cost) && (record.trace.empty() || point.cost < record.trace.back().second)) {
            record.trace.emplace_back(point.evaluations, point.cost);
        }
    }
    return record;
}

class Runner {
public:
    Runner(const Study& study, StudyResults& results, const StudyControl& control)
        : study_(study), results_(results), control_(control), resumed_(results.records.size())
    {
    }

    void runInput(std::size_t input)
    {
        const std::size_t count = study_.runCount() / study_.inputs.size();
        std::vector<std::size_t> missing;
        for (std::size_t run = input * count; run < (input + 1) * count; ++run) {
            if (!results_.records.contains(run)) {
                missing.push_back(run);
            }
        }
        if (missing.empty()) {
            return;
        }
        // Seed after seed, so that the pace so far foretells the rest.
        std::ranges::stable_sort(missing, {}, [&](std::size_t run) { return run % study_.runs; });
        std::shared_ptr<const Dataset> data;
        attempt(missing.size(),
                [&] { data = readDataset(study_.inputs[input], study_.table, control_.cancel); });
        std::atomic<std::size_t> next = 0;
        tbb::parallel_for(
            0, data ? tbb::this_task_arena::max_concurrency() : 0,
            [&](int /*worker*/) {
                for (std::size_t at = next++; at < missing.size() && !tbb::is_current_task_group_canceling();
                     at = next++) {
                    runOne(missing[at], *data);
                }
            },
            tbb::simple_partitioner());
        results_.failures.assign(failures_.begin(), failures_.end());
    }

private:
    template <typename Work>
    void attempt(std::size_t runs, const Work& work)
    {
        try {
            work();
        } catch (const Failure& failure) {
            const std::scoped_lock lock(mutex_);
            failures_.insert(failure.what());
            skipped_ += runs;
        }
    }

    void runOne(std::size_t run, const Dataset& data)
    {
        std::optional<RunRecord> record;
        attempt(1, [&] { record = recordOf(data, study_.settingsOf(run, data), control_.cancel); });
        if (!record) {
            return;
        }
        const std::scoped_lock lock(mutex_);
        results_.records[run] = *record;
        const std::size_t done = results_.records.size() + skipped_;
        const double secondsEach =
            stopwatch_.milliseconds() / 1000 / static_cast<double>(results_.records.size() - resumed_);
        if (control_.onRun) {
            control_.onRun(
                run, results_.records[run],
                {done, study_.runCount(), secondsEach * static_cast<double>(study_.runCount() - done)});
        }
    }

    const Study& study_;
    StudyResults& results_;
    const StudyControl& control_;
    std::size_t resumed_;
    std::size_t skipped_ = 0;
    std::set<std::string> failures_;
    std::mutex mutex_;
    Stopwatch stopwatch_;
};

} // namespace

std::string StudyProgress::text() const
{
    const std::string left = secondsLeft < 100 ? std::to_string(std::lround(secondsLeft)) + " s"
                                               : std::to_string(std::lround(secondsLeft / 60)) + " min";
    return std::to_string(done) + " of " + std::to_string(total) + " runs, about " + left + " left";
}

void runStudy(const Study& study, StudyResults& results, const StudyControl& control)
{
    Runner runner(study, results, control);
    for (std::size_t input = 0; input < study.inputs.size(); ++input) {
        throwIfCancelled(control.cancel);
        runner.runInput(input);
    }
}

} // namespace swarmseg
