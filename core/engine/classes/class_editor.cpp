#include "core/engine/classes/class_editor.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace swarmseg {
namespace {

/// The class of `legend` at each point of the grid.
std::vector<ClassId> classesOnGrid(const ClassGrid& grid, const Partition& partition, const Legend& legend)
{
    const std::vector<ClassId> classOfUnit = legend.classOfUnits(partition.units.size());
    std::vector<ClassId> ids = grid.sample(partition.uncroppedUnitLabels);
    std::ranges::transform(ids, ids.begin(), [&](ClassId unit) { return classOfUnit[unit]; });
    return ids;
}

/// By id: whether the legend has such a lasting class, with some unit.
std::vector<bool> lastingAmong(const Legend& legend)
{
    std::vector<bool> present(ClassGrid::unseen + 1);
    for (const ShownClass& shown : legend.classes) {
        present[shown.id] = shown.lasting && !shown.units.empty();
    }
    return present;
}

} // namespace

ClassEditor::ClassEditor(Classes& classes, Selection& selection, const Partition& partition,
                         const Legend& legend, const std::vector<const Partition*>& keptRuns)
    : classes_(classes), selection_(selection), partition_(partition), legend_(legend)
{
    // Taught classes need no matching, and must not change how clusters are matched.
    if (!partition.hasCentres()) {
        record(partition, legend);
        return;
    }
    for (const Partition* kept : keptRuns) {
        keptRuns_.emplace_back(kept, classes_.legendOf(*kept));
    }
    // The edited run and the kept ones must stay as they are shown. What is plain in any other run is
    // forgotten, so that it can be matched to a new class.
    std::erase_if(classes_.classOfUnit, [](const auto& entry) { return entry.second == 0; });
    for (const auto& [kept, theirs] : keptRuns_) {
        record(*kept, theirs);
    }
    record(partition, legend);
    classes_.plainNumbers.clear();
    classes_.plainExamples.clear();
    for (const ShownClass& shown : legend.classes) {
        if (!shown.lasting && !std::ranges::contains(legend.selected, shown.id)) {
            classes_.plainNumbers[partition.units[shown.units.front()].key] = shown.id;
            classes_.plainExamples.push_back(shown.color);
        }
    }

    ClassGrid& grid = classes_.grid;
    if (!grid.fits(partition.uncroppedUnitLabels)) {
        grid = ClassGrid::over(partition.labels.width(), partition.labels.height());
    }
    classAtPoint_ = classesOnGrid(grid, partition, legend);
    const std::vector<bool> lasts = lastingAmong(legend);
    for (std::size_t point = 0; point < grid.points.size(); ++point) {
        if (const ClassId id = classAtPoint_[point]; id != 0 && grid.points[point] == ClassGrid::unseen) {
            grid.points[point] = lasts[id] ? id : 0;
        }
    }
    if (legend.ofRegions) {
        reopenPiecesOfAbsentClasses();
    }
}

/// A class that no region matches now may match some at more detail. The pieces stay the same, so those of
/// the plain regions that it lies in must not be recorded as plain.
void ClassEditor::reopenPiecesOfAbsentClasses()
{
    const std::vector<bool> present = lastingAmong(legend_);
    const std::vector<ClassId> units = classes_.grid.sample(partition_.uncroppedUnitLabels);
    std::vector<bool> holdsAbsentClass(partition_.parts.size());
    for (std::size_t point = 0; point < units.size(); ++point) {
        if (const ClassId held = classes_.grid.points[point];
            units[point] != 0 && held != 0 && held != ClassGrid::unseen && !present[held]) {
            holdsAbsentClass[partition_.units[units[point] - 1].part] = true;
        }
    }
    for (const Unit& unit : partition_.units) {
        if (holdsAbsentClass[unit.part] && classes_.classOfUnit.at(unit.key) == 0) {
            classes_.classOfUnit.erase(unit.key);
        }
    }
}

void ClassEditor::record(const Partition& partition, const Legend& legend)
{
    const std::vector<ClassId> ids = legend.classOfUnits(partition.units.size());
    for (std::size_t unit = 0; unit < partition.units.size(); ++unit) {
        classes_.classOfUnit[partition.units[unit].key] =
            classes_.lasting.contains(ids[unit + 1]) ? ids[unit + 1] : 0;
    }
}

void ClassEditor::keep()
{
    makeSelectedLast();
    select(legend_.selected);
}

void ClassEditor::addEmpty(const std::string& name)
{
    const auto id = static_cast<ClassId>(legend_.classes.empty() ? 1 : legend_.classes.back().id + 1);
    const auto distanceToClasses = [&](Color color) {
        return std::transform_reduce(
            legend_.classes.begin(), legend_.classes.end(), std::numeric_limits<int>::max(), std::ranges::min,
            [&](const ShownClass& shown) { return squaredDistance(shown.color, color); });
    };
    const Color color = partition_.hasCentres()
                            ? std::ranges::max(distinctColors(namedDistinctColors), {}, distanceToClasses)
                            : distinctColor(id - 1);
    classes_.lasting[id] = {{name, color}, color};
    selection_ = {{id}};
}

void ClassEditor::restyle(const std::function<void(ClassStyle&)>& change, const std::set<ClassId>& painted)
{
    makeSelectedLast();
    for (const ClassId id : legend_.selected) {
        LastingClass& edited = classes_.lasting.at(id);
        change(edited.style);
        if (edited.isLikePlain() && !painted.contains(id)) {
            dissolve(id, 0);
        }
    }
    select(legend_.selected);
}

void ClassEditor::merge()
{
    const ClassId target = std::ranges::min(legend_.selected, {}, [&](ClassId id) {
        return std::tuple(legend_.find(id)->style.name.empty(), !legend_.find(id)->lasting, id);
    });
    makeSelectedLast();
    LastingClass& merged = classes_.lasting.at(target);
    ColorMixer mixer;
    for (const ClassId id : legend_.selected) {
        const LastingClass part = classes_.lasting.at(id);
        mixer.add(part.meanColor, std::max<std::int64_t>(legend_.find(id)->size, 1));
        if (id != target) {
            merged.examples.append_range(part.examples);
            merged.style.color = merged.style.color ? merged.style.color : part.style.color;
            dissolve(id, target);
        }
    }
    merged.meanColor = mixer.mean();
    select({target});
}

void ClassEditor::split()
{
    for (const ClassId id : legend_.selected) {
        if (classes_.lasting.contains(id)) {
            dissolve(id, 0);
        }
    }

    selection_ = {};
}

void ClassEditor::makeSelectedLast()
{
    // A lasting class that this run lacks keeps its points, so that it comes back with other settings.
    std::vector<bool> yields = lastingAmong(legend_);
    yields[0] = true;
    std::vector<bool> isNew(yields.size());
    for (const ClassId id : legend_.selected) {
        isNew[id] = !legend_.find(id)->lasting;
        if (isNew[id]) {
            makeLast(*legend_.find(id));
        }
    }
    std::ranges::transform(
        classes_.grid.points, classAtPoint_, classes_.grid.points.begin(),
        [&](ClassId held, ClassId shown) { return isNew[shown] && yields[held] ? shown : held; });
}

void ClassEditor::makeLast(const ShownClass& shown)
{
    LastingClass& made = classes_.lasting[shown.id];
    made.meanColor = shown.color;
    made.examples = {shown.color};
    for (const int unit : shown.units) {
        classes_.classOfUnit[partition_.units[unit].key] = shown.id;
    }
    for (const auto& [kept, theirs] : keptRuns_) {
        addCounterparts(*kept, theirs, shown.id);
    }
}

void ClassEditor::addCounterparts(const Partition& kept, const Legend& theirs, ClassId id)
{
    // Intersection over union. Above a half, at most one class of a run can reach it.
    constexpr double sameClass = 0.7;

    const std::vector<ClassId> theirsAtPoint = classesOnGrid(classes_.grid, kept, theirs);
    std::vector<int> sizes(ClassGrid::unseen + 1);
    std::vector<int> shared(sizes.size());
    for (std::size_t point = 0; point < theirsAtPoint.size(); ++point) {
        ++sizes[theirsAtPoint[point]];
        shared[theirsAtPoint[point]] += classAtPoint_[point] == id ? 1 : 0;
    }
    const int ownSize = std::reduce(shared.begin(), shared.end());
    for (const ShownClass& other : theirs.classes) {
        const int together = ownSize + sizes[other.id] - shared[other.id];
        if (other.lasting || shared[other.id] <= sameClass * together) {
            continue;
        }
        for (const int unit : other.units) {
            // Two runs of regions share their pieces, and the edit itself decides about those.
            if (const Key key = kept.units[unit].key;
                !std::ranges::contains(partition_.units, key, &Unit::key)) {
                classes_.classOfUnit[key] = id;
            }
        }
    }
}

void ClassEditor::dissolve(ClassId from, ClassId to)
{
    for (auto& [key, id] : classes_.classOfUnit) {
        id = id == from ? to : id;
    }
    std::ranges::replace(classes_.grid.points, from, to);
    const ShownClass& shown = *legend_.find(from);
    if (to == 0 && !shown.units.empty()) {
        classes_.plainNumbers[partition_.units[shown.units.front()].key] = from;
        classes_.plainExamples.append_range(classes_.lasting.at(from).examples);
    }
    classes_.lasting.erase(from);
    successors_[from] = to;
}

void ClassEditor::select(const std::vector<ClassId>& ids)
{
    Legend after = legend_;
    for (ShownClass& shown : after.classes) {
        shown.lasting = classes_.lasting.contains(shown.id);
    }
    selection_ = Selection::of(ids, after, partition_);
}

} // namespace swarmseg
