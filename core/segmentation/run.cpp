#include "core/segmentation/run.h"

#include "core/base/stopwatch.h"

namespace swarmseg {

Settings Run::repeatableSettings() const
{
    Settings repeat = settings;
    if (clustering.stopped) {
        repeat.budget = clustering.evaluations();
    }
    return repeat;
}

std::string Run::notice() const
{
    const int found = segmentation.k();
    if (found >= settings.k) {
        return {};
    }
    const std::string count = std::to_string(found);
    const std::string kind = settings.features.usesPosition() ? " pixel" : " distinct colour";
    return "The photo has only " + count + kind +
           (found == 1 ? ", so there is 1 class" : "s, so there are " + count + " classes") + " instead of " +
           std::to_string(settings.k) + ".";
}

Run segment(const Dataset& data, const Settings& settings, const RunControl& control)
{
    settings.arguments(); // Refuses wrong settings before any work.
    Run run;
    run.settings = settings;

    const Stopwatch summarising;
    const auto summary = data.summary(settings.features, settings.k);
    run.summaryMilliseconds = summarising.milliseconds();

    run.clustering = cluster(*summary, settings, control);

    const Stopwatch labelling;
    run.segmentation = data.assign(settings.features, run.clustering.centres, control.cancel);
    run.labelMilliseconds = labelling.milliseconds();
    return run;
}

} // namespace swarmseg
