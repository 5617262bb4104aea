#include "core/engine/methods/found_objects.h"

#include "core/engine/matting/matte.h"
#include "core/engine/selection/selector.h"

namespace swarmseg {

Mask FoundObjects::changeBy(const Mark& mark) const
{
    Marks marks = method.marks;
    marks.emplace_back(mark);
    const Mask after = selector->after(marks)->pixelsOf(mark.object);
    const Mask before = marked.contains(mark.object) ? marked.at(mark.object) : Mask();
    return mark.keeps ? after - before : before - after;
}

std::shared_ptr<const Matte> FoundObjects::matteOf(const std::vector<ClassId>& ids,
                                                   const std::stop_token& cancel) const
{
    EdgeFinish finish = method.objects.at(ids.front());
    const bool growAlike =
        std::ranges::all_of(ids, [&](ClassId id) { return method.objects.at(id).grow == finish.grow; });
    Mask all;
    for (const ClassId id : ids) {
        all = all | (growAlike ? marked : shown).at(id);
        finish.feather = std::max(finish.feather, method.objects.at(id).feather);
    }
    Mask others;
    for (const auto& [id, pixels] : shown) {
        others = !std::ranges::contains(ids, id) ? others | pixels : others;
    }
    return std::make_shared<Matte>(*photo, all, EdgeFinish{growAlike ? finish.grow : 0, finish.feather},
                                   others, cancel);
}

} // namespace swarmseg
