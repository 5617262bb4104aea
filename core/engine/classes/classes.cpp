#include "core/engine/classes/classes.h"

#include "core/engine/classes/examples.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

namespace swarmseg {
namespace {

/// For each unit its lasting class, 0 if it is plain, and none while that is open.
using Decisions = std::vector<std::optional<ClassId>>;

Examples examplesOf(const Classes& classes)
{
    Examples examples;
    examples.add(0, classes.plainExamples);
    for (const auto& [id, each] : classes.lasting) {
        examples.add(id, each.examples);
    }
    return examples;
}

/// The open units of each part go together, to the class that holds most of their points on the grid.
void matchOpenUnits(const Classes& classes, const Partition& partition, Decisions& decisions)
{
    std::vector<std::map<ClassId, int>> votes(partition.parts.size());
    if (classes.grid.fits(partition.uncroppedUnitLabels)) {
        const std::vector<ClassId> units = classes.grid.sample(partition.uncroppedUnitLabels);
        for (std::size_t point = 0; point < units.size(); ++point) {
            const ClassId held = classes.grid.points[point];
            if (units[point] != 0 && held != ClassGrid::unseen && !decisions[units[point] - 1]) {
                ++votes[partition.units[units[point] - 1].part][held];
            }
        }
    }
    const Examples examples = examplesOf(classes);
    std::vector<ClassId> classOfPart;
    classOfPart.reserve(votes.size());
    for (std::size_t part = 0; part < votes.size(); ++part) {
        classOfPart.push_back(votes[part].empty()
                                  ? examples.nearestTo(partition.parts[part].color).id
                                  : std::ranges::max_element(votes[part], {}, [](const auto& vote) {
                                        return vote.second;
                                    })->first);
    }
    for (std::size_t unit = 0; unit < decisions.size(); ++unit) {
        decisions[unit] = decisions[unit].value_or(classOfPart[partition.units[unit].part]);
    }
}

Decisions decide(const Classes& classes, const Partition& partition)
{
    Decisions decisions;
    for (const Unit& unit : partition.units) {
        const auto known = classes.classOfUnit.find(unit.key);
        if (known != classes.classOfUnit.end()) {
            decisions.emplace_back(known->second);
        } else if (unit.pinned || classes.lasting.empty()) {
            decisions.emplace_back(0); // A pin asks for a class of its own.
        } else {
            decisions.emplace_back();
        }
    }
    if (std::ranges::contains(decisions, std::optional<ClassId>())) {
        matchOpenUnits(classes, partition, decisions);
    }
    return decisions;
}

/// The plain units of one part. Those that are selected stand apart from the rest.
struct PlainGroup {
    int part;
    bool selected;
    std::vector<int> units = {};
    ClassId id = 0;
};

/// Each group takes the number that it had, else that of its part, else the lowest that is free.
void numberPlainGroups(std::vector<PlainGroup>& groups, const Classes& classes, const Partition& partition)
{
    std::vector<bool> taken(ClassGrid::unseen + 1);
    const auto claim = [&](PlainGroup& group, int id) {
        if (group.id == 0 && !taken[id]) {
            taken[id] = true;
            group.id = static_cast<ClassId>(id);
        }
    };
    for (const auto& [id, each] : classes.lasting) {
        taken[id] = true;
    }
    // Regions get their saved numbers only if the very same regions are there again.
    const auto numberOf = [&](const PlainGroup& group) {
        return classes.plainNumbers.find(partition.units[group.units.front()].key);
    };
    const auto isNumbered = [&](const PlainGroup& group) {
        return numberOf(group) != classes.plainNumbers.end();
    };
    const bool sameCut =
        groups.size() == classes.plainNumbers.size() && std::ranges::all_of(groups, isNumbered);
    for (PlainGroup& group : groups) {
        if ((sameCut || !partition.hasRegions()) && isNumbered(group)) {
            claim(group, numberOf(group)->second);
        }
    }
    for (PlainGroup& group : groups) {
        claim(group, group.part + 1);
    }
    int lowestFree = 1;
    for (PlainGroup& group : groups) {
        while (group.id == 0) {
            claim(group, lowestFree++);
        }
    }
}

/// Fills in what follows from the units of a class. `unitCounts` says how many each part has.
void addUp(ShownClass& shown, const Partition& partition, const std::vector<std::size_t>& unitCounts)
{
    if (partition.hasRegions()) {
        shown.footprint.emplace();
    }
    for (const int index : shown.units) {
        const Unit& unit = partition.units[index];
        shown.size += unit.size;
        if (shown.footprint && unit.footprint) {
            *shown.footprint += *unit.footprint;
        }
    }
    if (!shown.units.empty()) {
        const int first = partition.units[shown.units.front()].part;
        const bool onePart =
            std::ranges::all_of(shown.units, [&](int index) { return partition.units[index].part == first; });
        shown.part = onePart && shown.units.size() == unitCounts[first] ? std::optional(first) : std::nullopt;
    }
    if (!shown.lasting) {
        shown.color =
            shown.part ? partition.parts[*shown.part].color : shown.footprint.value_or(Footprint()).color();
    }
}

std::vector<AreaTally> talliesByClass(const std::vector<ShownClass>& classes, const Partition& partition)
{
    std::vector<AreaTally> tallies;
    for (const AreaTally& area : partition.areas) {
        AreaTally& tally = tallies.emplace_back(AreaTally{area.name, area.excluded, area.pixels});
        for (const ShownClass& shown : classes) {
            tally.sizes.push_back(std::transform_reduce(shown.units.begin(), shown.units.end(),
                                                        std::int64_t{0}, std::plus(),
                                                        [&](int unit) { return area.sizes[unit]; }));
        }
    }
    return tallies;
}

} // namespace

Selection Selection::of(const std::vector<ClassId>& ids, const Legend& legend, const Partition& partition)
{
    Selection selection;
    for (const ShownClass& shown : legend.classes) {
        if (!std::ranges::contains(ids, shown.id)) {
            continue;
        }
        if (shown.lasting || !legend.ofRegions) {
            selection.ids.push_back(shown.id);
        } else {
            ++selection.regionCount;
            std::ranges::transform(shown.units, std::back_inserter(selection.pieces),
                                   [&](int unit) { return partition.units[unit].key; });
        }
    }
    std::ranges::sort(selection.pieces);
    return selection;
}

Legend Classes::legendOf(const Partition& partition, const Selection& selection) const
{
    std::map<ClassId, ShownClass> byId;
    for (const auto& [id, each] : lasting) {
        byId[id] = {id, each.style, each.style.color.value_or(each.meanColor), true};
    }
    const Decisions decisions = decide(*this, partition);
    std::vector<std::size_t> unitCounts(partition.parts.size());
    std::map<std::pair<int, bool>, std::vector<int>> plainUnits;
    for (int index = 0; index < std::ssize(partition.units); ++index) {
        const Unit& unit = partition.units[index];
        ++unitCounts[unit.part];
        const ClassId id = decisions[index].value_or(0);
        (id != 0 ? byId.at(id).units
                 : plainUnits[{unit.part, std::ranges::binary_search(selection.pieces, unit.key)}])
            .push_back(index);
    }
    std::vector<PlainGroup> groups;
    groups.reserve(plainUnits.size());
    for (auto& [key, units] : plainUnits) {
        groups.push_back({key.first, key.second, std::move(units)});
    }
    numberPlainGroups(groups, *this, partition);

    std::set<ClassId> selected;
    for (PlainGroup& group : groups) {
        byId[group.id] = {.id = group.id, .units = std::move(group.units)};
        if (group.selected) {
            selected.insert(group.id);
        }
    }
    Legend legend{.classes = {}, .ofRegions = partition.hasRegions()};
    for (auto& [id, shown] : byId) {
        addUp(shown, partition, unitCounts);
        const bool isPlainRegion = legend.ofRegions && !shown.lasting;
        if (isPlainRegion && shown.size == 0) { // It lies outside the counted areas.
            continue;
        }
        if (isPlainRegion ? selected.contains(id) : std::ranges::contains(selection.ids, id)) {
            legend.selected.push_back(id);
        }
        legend.classes.push_back(std::move(shown));
    }
    legend.areas = talliesByClass(legend.classes, partition);
    return legend;
}

} // namespace swarmseg
