#include "core/engine/partition/counting.h"

#include "core/engine/kernels/label_pixels.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <tbb/combinable.h>
#include <tbb/parallel_for.h>
#include <vector>

namespace swarmseg {

void measureParts(Partition& partition, const Photo& photo, const Features& features,
                  const std::stop_token& cancel)
{
    const auto sums = measurePixels(photo, features, partition.centres(), partition.labels, cancel);
    for (std::size_t j = 0; j < sums.size(); ++j) {
        Part& part = partition.parts[j];
        part.size = sums[j].pixels;
        part.sse = sums[j].squaredDistance;
        part.distance = sums[j].distance;
    }
}

void cropTo(Partition& partition, const Photo& photo, const Features& features, const std::stop_token& cancel)
{
    const auto map = std::make_shared<PieceMap>(photo.width(), photo.height());
    tbb::parallel_for(0, photo.height(), [&](int y) {
        const std::span row(map->row(y), photo.width());
        partition.unitLabels.readRow(y, row);
        for (int x = 0; x < photo.width(); ++x) {
            row[x] = photo.counts(x, y) ? row[x] : 0;
        }
    });
    const auto footprints = footprintsOf(photo, *map, static_cast<int>(partition.units.size()));
    std::vector<Footprint> ofParts(partition.parts.size());
    std::vector<ClassId> partOfUnit{0};
    for (std::size_t index = 0; index < footprints.size(); ++index) {
        Unit& unit = partition.units[index];
        unit.size = footprints[index].pixels;
        ofParts[unit.part] += footprints[index];
        partition.parts[unit.part].size = ofParts[unit.part].pixels;
        if (unit.footprint) {
            unit.footprint = footprints[index];
            partition.parts[unit.part].footprint = ofParts[unit.part];
        }
        partOfUnit.push_back(static_cast<ClassId>(unit.part + 1));
    }
    partition.unitLabels = {map, partition.unitLabels.colors()};
    partition.labels = partition.unitLabels.regrouped(partOfUnit, partition.colors());
    if (partition.hasCentres()) {
        measureParts(partition, photo, features, cancel);
    }
}

AreaTally tallyOf(const Partition& partition, const AreaMask& area)
{
    using Counts = std::vector<std::int64_t>;
    tbb::combinable<Counts> byThread(
        [count = partition.units.size()]() -> Counts { return Counts(count + 1); });
    tbb::parallel_for(0, area.inside.height(), [&](int y) {
        Counts& counts = byThread.local();
        std::vector<ClassId> units(area.left + area.inside.width());
        partition.unitLabels.readRow(area.top + y, units);
        const std::uint8_t* inside = area.inside.row(y);
        for (int x = 0; x < area.inside.width(); ++x) {
            counts[units[area.left + x]] += inside[x] != 0 ? 1 : 0;
        }
    });
    AreaTally tally{area.name, area.excluded, 0, Counts(partition.units.size())};
    byThread.combine_each([&](const Counts& counts) {
        tally.pixels += std::reduce(counts.begin(), counts.end());
        std::transform(counts.begin() + 1, counts.end(), tally.sizes.begin(), tally.sizes.begin(),
                       std::plus());
    });
    return tally;
}

} // namespace swarmseg
