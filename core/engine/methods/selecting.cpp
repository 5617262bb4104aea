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
                         {length * (begin + end - 1) / 2, length * y},
                         {begin, y},
                         {end - 1, y}};
            }
        }
        return sums;
    };
    return tbb::parallel_reduce(tbb::blocked_range(mask.rows().begin, mask.rows().end, 64), Footprint(),
                                addRows,
                                [](Footprint first, const Footprint& second) { return first += second; });
}

Partition partitionOfObjects(const FoundObjects& found)
{
    const Photo& photo = *found.photo;
    const auto labels = std::make_shared<LabelMap>(photo.width(), photo.height());
    tbb::parallel_for(0, photo.height(), [&](int y) {
        const std::span row(labels->row(y), photo.width());
        std::ranges::fill(row, 0);
        std::uint8_t label = 0;
        for (const auto& [id, mask] : found.shown) {
            paintRow(mask, y, 0, row, ++label);
        }
    });
    std::vector<Part> parts;
    std::vector<Key> keys;
    for (const auto& [id, mask] : found.shown) {
        const Footprint footprint = footprintOf(mask, photo);
        parts.push_back(
            {.size = footprint.pixels, .color = footprint.color(), .centre = {}, .footprint = footprint});
        keys.push_back(id);
    }
    return Partition::ofClusters({labels, std::vector<Color>(parts.size())}, parts, keys);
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
    return {{},
            partitionOfObjects(found),
            std::make_shared<ObjectFindings>(found),
            selected->notice,
            stopwatch.milliseconds()};
}

} // namespace swarmseg
