#include "core/segmentation/run.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/segmentation/photo_data.h"
#include "core/segmentation/pins.h"

#include <cmath>

namespace swarmseg {
namespace {

std::string noticeOf(const Run& run, const Dataset& data)
{
    const int found = run.segmentation.k();
    const std::string classes = found == 1 ? "is 1 class" : "are " + std::to_string(found) + " classes";
    if (found > run.settings.mostK.value_or(run.settings.k)) {
        return "There " + classes + ": one for each pinned colour, and one for the rest.";
    }
    if (found < run.settings.k && !run.settings.pins.empty()) {
        return "There " + classes + " instead of " + std::to_string(run.settings.k) +
               ": a pinned colour is not in the photo, or is all there is of a class.";
    }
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

Run applyFrozen(const PhotoData& data, const Settings& settings, const FrozenCentres& frozen,
                const std::stop_token& cancel)
{
    const Stopwatch labelling;
    Run run;
    run.settings = settings;
    run.segmentation = data.assign(settings.features, frozen, cancel);
    run.labelMilliseconds = labelling.milliseconds();
    for (const PixelPoint& centre : frozen.centres) {
        std::ranges::copy(centre, std::back_inserter(run.clustering.centres.values));
    }
    run.clustering.costBeforePolish = run.clustering.costAfterPolish = run.segmentation.sse();
    run.clustering.trace = {{0, 0, run.segmentation.sse(), run.clustering.centres.values}};
    run.notice = frozen.notice;
    return run;
}

/// For the centres that the search has to find, beside the pinned ones; at least one.
Settings withoutPins(Settings settings)
{
    const auto free = [&](int k) { return std::max(1, k - static_cast<int>(settings.pins.size())); };
    settings.k = free(settings.k);
    settings.mostK = settings.mostK ? std::optional(free(*settings.mostK)) : std::nullopt;
    return settings;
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
    if (!settings.pins.empty() && !data.isPhoto()) {
        throw InvalidSetting("Colours can be pinned only on a photo.");
    }
    if (settings.frozen && data.isPhoto()) {
        return applyFrozen(*data.asPhoto(), settings, *settings.frozen, control.cancel);
    }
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

    run.clustering = cluster(*summary, withoutPins(decided), control);
    if (!settings.pins.empty()) {
        run.clustering.centres.values =
            withPins(run.clustering.centres.values, settings, *data.picture(), *summary);
    }

    const Stopwatch labelling;
    run.segmentation = data.assign(settings.features, run.clustering.centres, control.cancel);
    run.labelMilliseconds = labelling.milliseconds();
    run.notice = noticeOf(run, data);
    return run;
}

} // namespace swarmseg
