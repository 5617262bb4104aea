#include "core/workflows/study/study_runner.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/parallel.h"
#include "core/engine/base/stopwatch.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/study/study_inputs.h"

#include <set>

namespace swarmseg {
namespace {

/// SSIM takes several times as long as a run on a large photo.
bool measuresFidelity(const Study& study, const PhotoInput& photo)
{
    constexpr std::int64_t mostPixels = 4'200'000;
    return study.measure == "psnr" || study.measure == "ssim" ||
           std::ssize(photo.photo().colors().pixels()) <= mostPixels;
}

class Runner {
public:
    Runner(const Study& study, StudyResults& results, const StudyControl& control)
        : study_(study),
          results_(results),
          control_(control),
          resumed_(std::distance(results.records.begin(), results.records.lower_bound(study.runCount())))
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
        attempt(study_.inputs[input], missing.size(),
                [&] { data = openStudyInput(study_, input, control_.cancel); });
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
        attempt(study_.inputs[study_.inputOf(run)], 1,
                [&] { record = recordRun(study_, run, data, {control_.cancel}); });
        if (!record) {
            return;
        }
        const std::scoped_lock lock(mutex_);
        results_.records[run] = *record;
        const std::size_t done = resumed_ + ++made_ + skipped_;
        const double secondsEach = stopwatch_.milliseconds() / 1000 / static_cast<double>(made_);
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
    std::size_t made_ = 0;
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

RunRecord recordRun(const Study& study, std::size_t run, const Input& input, const RunControl& control)
{
    const std::optional<ClassMap> known = knownClassesOf(input);
    const auto made = std::make_shared<const Run>(input.segment({study.settingsOf(run, known)}, control, {}));
    Contender contender{.settings = made->settings, .run = made, .scores = scoresOf(*made, known)};
    if (const PhotoInput* photo = input.asPhoto()) {
        addOptimum(contender, input, control.cancel);
        if (measuresFidelity(study, *photo)) {
            addFidelity(contender, input, control.cancel);
        }
        if (!photo->truths().empty()) {
            contender.likeness = likenessOf(made->partition.labels, photo->truths(), control.cancel);
        }
    }
    RunRecord record;
    for (const Measure& measure : measures()) {
        if (const auto value = measure.valueOf(contender)) {
            record.values[measure.key] = *value;
        }
    }
    for (const TracePoint& point : made->trace()) {
        if (std::isfinite(point.cost) && (record.trace.empty() || point.cost < record.trace.back().second)) {
            record.trace.emplace_back(point.evaluations, point.cost);
        }
    }
    if (control.optimizer) {
        record.values.erase("iteration_ms"); // We see only its evaluations.
        record.values.erase("iterations");
        record.centres = made->search()->clustering.centres.values;
    }
    return record;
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
