#include "core/workflows/study/study_runner.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/parallel.h"
#include "core/engine/base/stopwatch.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/project/project_file.h"

#include <set>

namespace swarmseg {
namespace {

RunRecord recordOf(const Input& data, const Clusters& settings, const std::stop_token& cancel)
{
    const auto run = std::make_shared<const Run>(data.segment({settings}, {cancel}, {}));
    const Contender contender{
        .settings = run->settings, .run = run, .scores = scoresOf(*run, knownClassesOf(data))};
    RunRecord record;
    for (const Measure& measure : measures()) {
        if (const auto value = measure.valueOf(contender)) {
            record.values[measure.key] = *value;
        }
    }
    for (const TracePoint& point : run->trace()) {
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
        std::shared_ptr<const Input> data;
        attempt(study_.inputs[input], missing.size(), [&] {
            data = openInput(projectFor(study_.inputs[input], study_.table).project.subject, nullptr,
                             control_.cancel);
        });
        forEachOnOneCore(data ? missing.size() : 0, [&](std::size_t at) { runOne(missing[at], *data); });
        results_.failures.assign(failures_.begin(), failures_.end());
    }

private:
    template <typename Work>
    void attempt(const Path& input, std::size_t runs, const Work& work)
    {
        try {
            work();
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex_);
            failures_.insert(currentFailure("run on", input));
            skipped_ += runs;
        }
    }

    void runOne(std::size_t run, const Input& data)
    {
        std::optional<RunRecord> record;
        attempt(study_.inputs[study_.inputOf(run)], 1, [&] {
            record = recordOf(data, study_.settingsOf(run, knownClassesOf(data)), control_.cancel);
        });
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
