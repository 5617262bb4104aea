#include "core/engine/classes/legend.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace swarmseg {

namespace {

ClassMap labelsShowing(const Legend& legend, const Partition& partition, bool showsLeftOut)
{
    const std::vector<ShownClass>& classes = legend.classes;
    std::vector<Color> colors(classes.empty() ? 0 : classes.back().id);
    std::vector<ClassId> shownAs(colors.size() + 1);
    // A unit that no class has is empty, and must not pass for one that is left out.
    std::vector<ClassId> ids(partition.units.size() + 1, classes.empty() ? 0 : classes.front().id);
    ids[0] = 0;
    for (const ShownClass& shown : classes) {
        colors[shown.id - 1] = shown.color;
        shownAs[shown.id] = shown.style.leftOut && !showsLeftOut ? 0 : shown.id;
        for (const int unit : shown.units) {
            ids[unit + 1] = shownAs[shown.id];
        }
    }
    std::vector<ClassId> unchanged(ids.size());
    std::ranges::iota(unchanged, 0);
    const ClassMap& units = partition.unitLabels;
    return (ids == unchanged ? units.recolored(colors) : units.regrouped(ids, colors))
        .withPaint(legend.paint, shownAs);
}

} // namespace

std::string ShownClass::name() const
{
    return style.name.empty() ? (footprint && !lasting ? "Region " : "Class ") + std::to_string(id)
                              : style.name;
}

const ShownClass* Legend::find(ClassId id) const
{
    const auto found = std::ranges::lower_bound(classes, id, {}, &ShownClass::id);
    return found != classes.end() && found->id == id ? &*found : nullptr;
}

std::int64_t Legend::size() const
{
    return std::transform_reduce(classes.begin(), classes.end(), std::int64_t{0}, std::plus(),
                                 std::mem_fn(&ShownClass::size));
}

std::vector<ShownClass> Legend::counted() const
{
    std::vector<ShownClass> shown = classes;
    std::erase_if(shown, [](const ShownClass& each) { return each.style.leftOut; });
    return shown;
}

std::int64_t Legend::countedSize() const
{
    return std::transform_reduce(classes.begin(), classes.end(), backdrop, std::plus(),
                                 [](const ShownClass& each) { return each.style.leftOut ? 0 : each.size; });
}

double Legend::share(const ShownClass& shown) const
{
    return shown.style.leftOut || shown.size == 0
               ? 0
               : static_cast<double>(shown.size) / static_cast<double>(countedSize());
}

Legend Legend::within(const AreaTally& area) const
{
    Legend part{classes, selected, {}, ofRegions, bandNames};
    for (std::size_t index = 0; index < classes.size(); ++index) {
        part.classes[index].size = area.sizes[index];
        part.classes[index].bandMeans =
            index < area.bandMeans.size() ? area.bandMeans[index] : std::vector<double>();
    }
    return part;
}

std::vector<ClassId> Legend::classOfUnits(std::size_t count) const
{
    std::vector<ClassId> ids(count + 1);
    for (const ShownClass& shown : classes) {
        for (const int unit : shown.units) {
            ids[unit + 1] = shown.id;
        }
    }
    return ids;
}

ClassMap Legend::labelsOf(const Partition& partition) const
{
    return labelsShowing(*this, partition, false);
}

ClassMap Legend::labelsWithLeftOut(const Partition& partition) const
{
    return labelsShowing(*this, partition, true);
}

} // namespace swarmseg
