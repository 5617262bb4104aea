#include "core/engine/classes/marked_objects.h"

#include "core/engine/base/errors.h"

namespace swarmseg {

Selecting MarkedObjects::method() const
{
    Selecting selecting{marks};
    for (const auto& [id, object] : objects) {
        selecting.objects[id] = object.finish;
    }
    return selecting;
}

std::vector<ClassId> MarkedObjects::existingAmong(const std::vector<ClassId>& wanted) const
{
    std::vector<ClassId> ids = wanted;
    std::erase_if(ids, [&](ClassId id) { return !objects.contains(id); });
    std::ranges::sort(ids);
    return ids.empty() ? std::vector{objects.rbegin()->first} : ids;
}

Legend MarkedObjects::legendOf(const Partition& partition, const std::vector<ClassId>& selected,
                               std::int64_t pixelsOfPhoto) const
{
    Legend legend{.classes = {},
                  .ofRegions = true,
                  .paint = partition.labels.paint(),
                  .backdrop = pixelsOfPhoto - partition.size()};
    for (int index = 0; index < partition.k(); ++index) {
        const auto id = static_cast<ClassId>(partition.units[index].key);
        const Part& part = partition.parts[index];
        // The run may be a step behind.
        const ClassStyle style = objects.contains(id) ? objects.at(id).style : ClassStyle();
        legend.classes.push_back({id,
                                  style,
                                  style.color.value_or(part.color),
                                  true,
                                  {index},
                                  part.size,
                                  std::nullopt,
                                  part.footprint});
    }
    legend.selected = existingAmong(selected);
    std::erase_if(legend.selected, [&](ClassId id) { return legend.find(id) == nullptr; });
    return legend;
}

ClassId MarkedObjects::add()
{
    if (objects.size() >= maxClusters) {
        throw InvalidSetting("A picture can have at most " + std::to_string(maxClusters) + " objects.");
    }
    ClassId id = 1;
    while (objects.contains(id)) {
        ++id;
    }
    objects[id] = {{defaultName(id)}};
    return id;
}

void MarkedObjects::addMark(const Mark& mark)
{
    marks.emplace_back(mark);
    if (std::holds_alternative<Inversion>(mark.shape)) { // So that the border stays where it is shown.
        objects.at(mark.object).finish.grow *= -1;
    }
}

void MarkedObjects::remove(ClassId id)
{
    objects.erase(id);
    if (objects.empty()) {
        *this = {};
        return;
    }
    // Its earlier marks stay, since the other objects were made around what they took.
    while (!marks.empty() && marks.back()->object == id) {
        marks.pop_back();
    }
    if (std::ranges::any_of(marks, [&](const Shared<Mark>& mark) { return mark->object == id; })) {
        marks.emplace_back(Mark{Restart(), true, id});
    }
}

void MarkedObjects::merge(ClassId from, ClassId into, const Mask& pixels)
{
    if (std::string& name = objects.at(into).style.name;
        name == defaultName(into) && objects.at(from).style.name != defaultName(from)) {
        name = objects.at(from).style.name;
    }
    if (!pixels.empty()) {
        marks.emplace_back(Mark{Patch{pixels}, true, into});
    }
    remove(from);
}

} // namespace swarmseg
