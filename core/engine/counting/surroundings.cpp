#include "core/engine/counting/surroundings.h"

#include "core/engine/outlines/rings.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Calls `work(id)` with the class beyond each pixel's side along the outer rings of a shape.
template <typename Work>
void forEachNeighbour(Shape shape, const ClassMap& labels, const Work& work)
{
    const int width = labels.width();
    const int height = labels.height();
    for (const Polygon& ring : ringsOf(shape)) {
        if (polygonAreaOf(ring) > 0) {
            forEachStep(ring, [&](Corner at, Corner way) {
                // The outside lies to the left of the way.
                const int x = at.x + std::min(way.x + way.y, 0);
                const int y = at.y + std::min(way.y - way.x, 0);
                if (x >= 0 && y >= 0 && x < width && y < height) {
                    work(labels.at(x, y));
                }
            });
        }
    }
}

} // namespace

Surroundings::Surroundings(ClassMap labels, std::vector<bool> isCounted, Shape foreground)
    : labels_(std::move(labels)), isCounted_(std::move(isCounted)), isBackdrop_(isCounted_.size())
{
    constexpr std::size_t enoughClumps = 500;
    const Shapes clumps = componentsOf(foreground, Connectivity::Corners);
    std::vector<std::int64_t> sides(isCounted_.size());
    for (const Shape clump : clumps.all() | std::views::stride(clumps.size() / enoughClumps + 1)) {
        forEachNeighbour(clump, labels_, [&](ClassId id) { ++sides[id]; });
    }
    // The backdrop may have several shades, each a class.
    const std::int64_t most = std::ranges::max(sides);
    std::ranges::transform(sides, isBackdrop_.begin(), [&](std::int64_t own) { return 3 * own > most; });
    isBackdrop_[0] = true;
}

std::vector<PixelRun> Surroundings::bays(double maxArea) const
{
    std::vector<ClassId> isOther(isCounted_.size());
    for (std::size_t id = 0; id < isOther.size(); ++id) {
        isOther[id] = isCounted_[id] || isBackdrop_[id] ? 0 : 1;
    }
    const Shapes patches =
        componentsOf(runsOfClasses(labels_.regrouped(isOther, {Color()}))[1], Connectivity::Corners);
    std::vector<std::uint8_t> isBay(patches.size());
    tbb::parallel_for(std::size_t{0}, patches.size(), [&](std::size_t patch) {
        constexpr double leastContact = 0.35; // Round things that merely touch have less.
        double sides = 0;
        double contact = 0;
        if (static_cast<double>(areaOf(patches[patch])) <= maxArea) {
            forEachNeighbour(patches[patch], labels_, [&](ClassId id) {
                ++sides;
                contact += isCounted_[id] ? 1 : 0;
            });
        }
        isBay[patch] = contact > leastContact * sides ? 1 : 0;
    });
    std::vector<PixelRun> runs;
    for (std::size_t patch = 0; patch < patches.size(); ++patch) {
        runs.append_range(isBay[patch] != 0 ? patches[patch] : Shape());
    }
    std::ranges::sort(runs);
    return runs;
}

} // namespace swarmseg
