#include "core/segmentation/run.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/regions/hierarchy.h"
#include "core/segmentation/photo_classes.h"
#include "core/segmentation/photo_data.h"
#include "core/segmentation/pins.h"

#include <cmath>
#include <utility>

namespace swarmseg {
namespace {

std::string noticeOf(const Run& run, const Dataset& data)
{
    if (run.settings.frozen) {
        return run.settings.frozen->notice;
    }
    if (run.hierarchy) {
        if (run.clustering.centres.values.size() == pixelDimensions && run.settings.k == 1) {
            return "One colour class tells no region from another. Raise k.";
        }
        return run.settings.pins.empty()
                   ? ""
                   : "A pinned colour is a class to build on, but need not become a region.";
    }
    const int found = run.segmentation.k();
    const std::string classes = found == 1 ? "is 1 class" : "are " + std::to_string(found) + " classes";
    if (!run.segmentation.vanished.empty()) {
        return "There " + classes + ": the clean-up left no pixel to " +
               std::to_string(run.segmentation.vanished.size()) + " more.";
    }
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

Clustering asClustering(const FrozenCentres& frozen)
{
    Clustering clustering;
    for (const PixelPoint& centre : frozen.centres) {
        std::ranges::copy(centre, std::back_inserter(clustering.centres.values));
    }
    return clustering;
}

Segmentation regionsOf(const Hierarchy& hierarchy, const Photo& photo, const Settings& settings,
                       const std::stop_token& cancel)
{
    return classesOf(photo, settings.features.featuresOf(photo),
                     hierarchy.cut(settings.detail.value_or(0), settings.cleanup.leastRegion), cancel);
}

void label(Run& run, const Dataset& data, const std::stop_token& cancel)
{
    Stopwatch labelling;
    const Settings& settings = run.settings;
    if (settings.detail) {
        const auto pieces = data.asPhoto()->pieces(settings.cleanup.smoothing, cancel);
        run.summaryMilliseconds += std::exchange(labelling, {}).milliseconds();
        const Photo& photo = *data.picture();
        run.hierarchy = std::make_shared<Hierarchy>(pieces, settings.features.featuresOf(photo),
                                                    run.clustering.centres.values);
        run.segmentation = regionsOf(*run.hierarchy, photo, settings, cancel);
    } else {
        run.segmentation = data.assign(settings, run.clustering.centres, cancel);
    }
    run.labelMilliseconds = labelling.milliseconds();
}

/// For the centres that the search has to find, beside the pinned ones; at least one.
Settings withoutPins(Settings settings)
{
    const auto free = [&](int k) { return std::max(1, k - static_cast<int>(settings.pins.size())); };
    settings.k = free(settings.k);
    settings.mostK = settings.mostK ? std::optional(free(*settings.mostK)) : std::nullopt;
    return settings;
}

void search(Run& run, const Dataset& data, const RunControl& control)
{
    const Settings& settings = run.settings;
    const Needs needs = settings.needs(); // Refuses wrong settings before any work.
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

bool Run::canBeRecutTo(Settings other) const
{
    other.cleanup.leastRegion = settings.cleanup.leastRegion;
    return hierarchy && std::exchange(other.detail, settings.detail) && other == settings;
}

Run segment(const Dataset& data, const Settings& settings, const RunControl& control)
{
    if (!data.isPhoto() && (!settings.pins.empty() || settings.frozen || settings != settings.forSearch())) {
        throw InvalidSetting("Pinned colours, recipes, clean-up and regions are only for photos.");
    }
    Run run;
    run.settings = settings;
    if (settings.frozen) {
        data.asPhoto()->requirePixels();
        run.clustering = asClustering(*settings.frozen);
    } else {
        search(run, data, control);
    }
    label(run, data, control.cancel);
    if (settings.frozen) {
        run.clustering.costBeforePolish = run.clustering.costAfterPolish = run.segmentation.sse();
        run.clustering.trace = {{0, 0, run.segmentation.sse(), run.clustering.centres.values}};
    }
    run.notice = noticeOf(run, data);
    return run;
}

Run recut(const Run& run, const Dataset& data, const Settings& settings, const std::stop_token& cancel)
{
    Run result = run;
    result.settings = settings;
    result.segmentation = regionsOf(*run.hierarchy, *data.picture(), settings, cancel);
    return result;
}

} // namespace swarmseg
