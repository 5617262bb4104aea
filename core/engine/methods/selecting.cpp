#include "core/engine/methods/selecting.h"

#include "core/engine/base/stopwatch.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/methods/found_objects.h"
#include "core/engine/methods/run.h"
#include "core/engine/partition/photo_data.h"
#include "core/engine/selection/selector.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

namespace swarmseg {
namespace {

class ObjectFindings final : public Findings {
public:
    explicit ObjectFindings(FoundObjects found) : found_(std::move(found)) {}

    const FoundObjects* objects() const override { return &found_; }
    FeatureSpace features() const override { return {ColorSpace::Lab, 0}; }
    Method frozen() const override
    {
        throw Failure("Selected objects belong to their own photo, so they make no recipe. Use Clusters or "
                      "Regions for that.");
    }

private:
    FoundObjects found_;
};

Footprint footprintOf(const Mask& mask, const Photo& photo)
{
    const auto addRows = [&](const tbb::blocked_range<int>& rows, Footprint sums) {
        for (int y = rows.begin(); y < rows.end(); ++y) {
            for (const auto [begin, end] : mask.row(y)) {
                const std::int64_t length = end - begin;
                sums += {length,
                         channelSums(std::span(photo.colors().row(y) + begin, length)),
                         {length * (begin + end - 1) / 2, length * y}};
            }
        }
        return sums;
    };
    return tbb::parallel_reduce(tbb::blocked_range(mask.rows().begin, mask.rows().end, 64), Footprint(),
                                addRows,
                                [](Footprint first, const Footprint& second) { return first += second; });
}

/// `sums` are those of `before`. It reads only the pixels that differ.
Footprint footprintAfter(Footprint sums, const Mask& before, const Mask& now, const Photo& photo)
{
    sums += footprintOf(now - before, photo);
    const Footprint lost = footprintOf(before - now, photo);
    std::ranges::transform(sums.colorSums, lost.colorSums, sums.colorSums.begin(), std::minus());
    std::ranges::transform(sums.placeSums, lost.placeSums, sums.placeSums.begin(), std::minus());
    const Box& box = now.box();
    return {now.size(),
            sums.colorSums,
            sums.placeSums,
            {box.left, box.top},
            {box.left + box.width - 1, box.top + box.height - 1}};
}

/// Fills in what follows from the shown objects, as a change of what `before` has.
void measureObjects(FoundObjects& found, const FoundObjects& before)
{
    const auto own = [](const auto& byId, ClassId id) {
        return byId.contains(id) ? byId.at(id) : typename std::decay_t<decltype(byId)>::mapped_type();
    };
    found.paint = before.paint;
    for (const auto& [id, pixels] : before.shown) {
        found.paint = (pixels - own(found.shown, id)).paintedOn(found.paint, std::nullopt);
    }
    for (const auto& [id, pixels] : found.shown) {
        found.paint = (pixels - own(before.shown, id)).paintedOn(found.paint, id);
        found.footprints[id] =
            footprintAfter(own(before.footprints, id), own(before.shown, id), pixels, *found.photo);
    }
    found.canvas =
        before.canvas ? before.canvas : ClassMap::blank(found.photo->width(), found.photo->height());
}

/// About the object that was marked last.
std::string noticeOnFinish(const FoundObjects& found)
{
    const Marks& marks = found.method.marks;
    if (marks.empty() || !found.method.objects.contains(marks.back()->object)) {
        return "";
    }
    const Mark& last = *marks.back();
    if (found.shown.at(last.object).empty() && !found.marked.at(last.object).empty()) {
        return "Shrinking leaves nothing of the object.";
    }
    const auto* patch = std::get_if<Patch>(&last.shape);
    const Mask& shown = found.shown.at(last.object);
    const bool isUndone =
        patch != nullptr && (found.method.objects.at(last.object).grow > 0) != last.keeps &&
        !(patch->pixels & (last.keeps ? found.marked.at(last.object) - shown : shown)).empty();
    return isUndone ? "Grow moves the border after all marks, and so hides some of that stroke. Set it to 0 "
                      "to see all."
                    : "";
}

Partition partitionOfObjects(const FoundObjects& found)
{
    std::vector<Part> parts;
    std::vector<Key> keys;
    std::vector<ClassId> labelOfId(maxClusters + 1);
    for (const auto& [id, footprint] : found.footprints) {
        parts.push_back(
            {.size = footprint.pixels, .color = footprint.color(), .centre = {}, .footprint = footprint});
        keys.push_back(id);
        labelOfId[id] = static_cast<ClassId>(parts.size());
    }
    return Partition::ofClusters(found.canvas.value_or(ClassMap()).withPaint(found.paint, labelOfId), parts,
                                 keys);
}

} // namespace

Run Selecting::run(const PhotoTask& task) const
{
    const Stopwatch stopwatch;
    FoundObjects found{*this, task.labelled.sharedPhoto(), task.labelled.selector()};
    const Shared<SelectedObjects> selected = found.selector->after(marks, task.control.cancel);
    // An object grows only into what is free.
    Mask free = found.selector->counted();
    for (const auto& [id, finish] : objects) {
        found.marked[id] = selected->pixelsOf(id);
        free = free - found.marked[id];
    }
    for (const auto& [id, finish] : objects) {
        const Mask& own = found.marked[id];
        found.shown[id] = grown(own, finish.grow, finish.grow > 0 ? free | own : found.selector->counted());
        free = finish.grow > 0 ? free - found.shown[id] : free;
    }
    const FoundObjects* earlier = task.earlier.findings ? task.earlier.findings->objects() : nullptr;
    measureObjects(found, earlier != nullptr && earlier->photo == found.photo ? *earlier : FoundObjects());
    return {{},
            partitionOfObjects(found),
            std::make_shared<ObjectFindings>(found),
            selected->notice.empty() ? noticeOnFinish(found) : selected->notice,
            stopwatch.milliseconds()};
}

} // namespace swarmseg
