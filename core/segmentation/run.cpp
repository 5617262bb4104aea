#include "core/segmentation/run.h"

#include "core/base/stopwatch.h"

#include <cmath>

namespace swarmseg {
namespace {

std::string noticeOf(const Run& run, const Dataset& data)
{
    const int found = run.segmentation.k();
    const std::string classes = found == 1 ? "is 1 class" : "are " + std::to_string(found) + " classes";
    if (found < run.settings.k) {
        const std::string ofPhoto = run.settings.features.usesPosition() ? " pixel" : " distinct colour";
        return std::string("The ") + (data.isPhoto() ? "photo" : "table") + " has only " +
               std::to_string(found) + (data.isPhoto() ? ofPhoto : " distinct row") +
               (found == 1 ? "" : "s") + ", so there " + classes + " instead of " +
               std::to_string(run.settings.k) + ".";
    }
    if (std::isinf(run.clustering.trace.back().cost)) {
        return "The search found no valid split: some class was always too small. There " + classes +
               ", from a random start.";
    }
    return run.choice ? run.choice->reason : "";
}

} // namespace

Settings Run::repeatableSettings() const
{
    Settings repeat = settings;
    if (clustering.stopped) {
        repeat.budget = clustering.evaluations();
    }
    if (clustering.stopped && choice) {
        repeat.setK(std::to_string(choice->suggested));
    }
    return repeat;
}

Run segment(const Dataset& data, const Settings& settings, const RunControl& control)
{
    const Needs needs = settings.needs(); // Refuses wrong settings before any work.
    Run run;
    run.settings = settings;

    Settings decided = settings;
    if (settings.mostK && !algorithmNamed(settings.algorithm).findsK) {
        run.choice = sweepK(data, settings, control);
        run.sweepMilliseconds = run.choice->milliseconds;
        decided.setK(std::to_string(run.choice->suggested));
    }

    const Stopwatch summarising;
    const auto summary = data.summary(settings.features, {decided.k, needs.mostPoints});
    run.summaryMilliseconds = summarising.milliseconds();

    run.clustering = cluster(*summary, decided, control);

    const Stopwatch labelling;
    run.segmentation = data.assign(settings.features, run.clustering.centres, control.cancel);
    run.labelMilliseconds = labelling.milliseconds();
    run.notice = noticeOf(run, data);
    return run;
}

} // namespace swarmseg
