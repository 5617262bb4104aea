#include "core/engine/selection/selector.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/selection/pyramid_cutter.h"

#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

using StandingMark = SelectedObjects::StandingMark;
using SelectedObject = SelectedObjects::Object;

bool coversMostOf(const Mask& cover, const Mask& pixels)
{
    return 2 * (cover & pixels).size() > pixels.size();
}

Mask unionOf(const std::vector<StandingMark>& marks, StandingMark::Kind kind, bool keeps)
{
    Mask all;
    for (const StandingMark& mark : marks) {
        all = mark.kind == kind && mark.keeps == keeps ? all | mark.pixels : all;
    }
    return all;
}

/// Where marks contradict each other, the later one holds. An earlier one that it lies within is withdrawn
/// whole, or the later one could take no more than its own pixels. Returns whether one had the very same
/// pixels.
bool overrule(std::vector<StandingMark>& earlier, const Mask& marked, bool keeps, bool claimsEveryPixel)
{
    const auto opposes = [&](const StandingMark& mark) {
        return mark.kind != StandingMark::Kind::Fence && mark.keeps != keeps;
    };
    const bool isRepeated = std::ranges::any_of(
        earlier, [&](const StandingMark& mark) { return opposes(mark) && mark.pixels == marked; });
    std::erase_if(earlier, [&](const StandingMark& mark) {
        return opposes(mark) && coversMostOf(mark.pixels, marked);
    });
    for (StandingMark& mark : earlier) {
        mark.pixels = opposes(mark) && claimsEveryPixel ? mark.pixels - marked : mark.pixels;
    }
    return isRepeated;
}

/// Whether a loop goes around the same object again, and not around something to add to it.
bool enclosesAllMarks(const Mask& loop, const SelectedObject& object)
{
    return std::ranges::all_of(object.marks,
                               [&](const StandingMark& mark) {
                                   return !mark.keeps || (mark.kind == StandingMark::Kind::Seed &&
                                                          (mark.pixels - loop).empty());
                               }) &&
           !unionOf(object.marks, StandingMark::Kind::Seed, true).empty();
}

/// What was decided by hand, and other objects unless they hold most of what the mark means.
Mask occupiedFor(const Mark& mark, const Mask& meant, const SelectedObjects& selected)
{
    Mask occupied = unionOf(selected.objects.at(mark.object).marks, StandingMark::Kind::Exact, !mark.keeps);
    for (const auto& [id, other] : selected.objects) {
        if (mark.keeps && id != mark.object && !coversMostOf(other.pixels, meant)) {
            occupied = occupied | other.pixels;
        }
    }
    return occupied;
}

/// A mark that keeps stays within the loop that it lies in.
Mask barredFrom(const Mark& mark, const Mask& marked, const SelectedObject& object, const Mask& counted)
{
    const Mask fence = std::holds_alternative<Loop>(mark.shape)
                           ? marked
                           : unionOf(object.marks, StandingMark::Kind::Fence, true);
    return mark.keeps && (marked - fence).empty() ? counted - fence : Mask();
}

bool liesOnOtherObjects(const Mask& marked, const SelectedObject& own, const SelectedObjects& selected)
{
    return std::ranges::any_of(selected.objects, [&](const auto& entry) {
        return &entry.second != &own && (marked - entry.second.pixels).empty();
    });
}

StandingMark::Kind standingKindOf(const Mark& mark)
{
    if (std::holds_alternative<Loop>(mark.shape)) {
        return mark.keeps ? StandingMark::Kind::Fence : StandingMark::Kind::Exact;
    }
    return std::holds_alternative<Patch>(mark.shape) ? StandingMark::Kind::Exact : StandingMark::Kind::Seed;
}

} // namespace

Selector::Selector(const Photo& photo)
    : photo_(photo), islands_(countedPixelsOf(photo)), cutter_(std::make_unique<PyramidCutter>(photo))
{
}

Selector::~Selector() = default;

Shared<SelectedObjects> Selector::after(const Marks& marks, const std::stop_token& cancel) const
{
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::mismatch(
        steps_, marks, {}, [](const auto& step) -> const Shared<Mark>& { return step.first; });
    if (known.in2 != marks.end()) {
        steps_.erase(known.in1, steps_.end());
    }
    while (steps_.size() < marks.size()) {
        throwIfCancelled(cancel);
        const Shared<Mark>& mark = marks[steps_.size()];
        SelectedObjects selected{steps_.empty() ? SelectedObjects().objects : steps_.back().second->objects};
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate([&] { apply(*mark, selected, cancel); });
        steps_.emplace_back(mark, std::move(selected));
    }
    return marks.empty() ? Shared<SelectedObjects>() : steps_[marks.size() - 1].second;
}

Mask Selector::pixelsOf(const Mark& mark) const
{
    if (const auto* click = std::get_if<Click>(&mark.shape)) {
        return Mask(Box{click->pixel.x, click->pixel.y, 1, 1});
    }
    if (const auto* loop = std::get_if<Loop>(&mark.shape)) {
        const AreaMask area = maskOf(loop->corners, photo_);
        return area.inside.empty() ? Mask() : maskOf(asMat(area.inside), {area.left, area.top});
    }
    const auto* scribble = std::get_if<Scribble>(&mark.shape);
    return scribble != nullptr ? scribble->pixels : std::get<Patch>(mark.shape).pixels;
}

void Selector::invert(ClassId id, SelectedObjects& selected) const
{
    Mask rest = counted();
    for (const auto& [other, each] : selected.objects) {
        rest = rest - each.pixels;
    }
    SelectedObject& object = selected.objects[id];
    object.pixels = rest;
    std::erase_if(object.marks,
                  [](const StandingMark& mark) { return mark.kind == StandingMark::Kind::Fence; });
    for (StandingMark& mark : object.marks) {
        mark.keeps = !mark.keeps;
    }
}

void Selector::apply(const Mark& mark, SelectedObjects& selected, const std::stop_token& cancel) const
{
    SelectedObject& object = selected.objects[mark.object];
    if (std::holds_alternative<Restart>(mark.shape)) {
        object = {};
        return;
    }
    if (std::holds_alternative<Inversion>(mark.shape)) {
        invert(mark.object, selected);
        return;
    }
    const Mask marked = pixelsOf(mark) & counted();
    if (marked.empty()) {
        selected.notice =
            (pixelsOf(mark) & Mask(photo_.frame())).empty()
                ? "That mark covers no pixel of the photo."
                : "That mark lies where the photo is transparent, so there is nothing to select.";
        return;
    }
    const StandingMark::Kind kind = standingKindOf(mark);
    const bool isFence = kind == StandingMark::Kind::Fence;
    if (overrule(object.marks, marked, mark.keeps, !isFence)) {
        selected.notice = "The same place was marked both to keep and to remove. The later mark holds there.";
    }
    if (isFence && enclosesAllMarks(marked, object)) {
        object.pixels = {};
    }
    const Mask taken = kind == StandingMark::Kind::Exact ? marked : take(mark, marked, selected, cancel);
    if (isFence && taken.empty() && !coversMostOf(object.pixels, marked)) {
        selected.notice =
            "Nothing within that box or lasso stands out from its surroundings. Click the object instead.";
    }
    if (!mark.keeps && kind == StandingMark::Kind::Seed && liesOnOtherObjects(marked, object, selected)) {
        selected.notice = "That mark lies on another object. To remove from that, choose it in the list.";
    }
    for (auto& [id, each] : selected.objects) {
        if (id == mark.object) {
            each.pixels = mark.keeps ? each.pixels | taken : each.pixels - taken;
        } else if (mark.keeps) {
            each.pixels = each.pixels - taken;
        }
    }
    object.marks.push_back({kind, mark.keeps, marked});
}

Mask Selector::take(const Mark& mark, const Mask& marked, const SelectedObjects& selected,
                    const std::stop_token& cancel) const
{
    const SelectedObject& object = selected.objects.at(mark.object);
    const Mask settled = mark.keeps ? object.pixels : counted() - object.pixels;
    const Mask open = marked - settled;
    if (open.empty()) {
        return {};
    }
    const bool isLoop = std::holds_alternative<Loop>(mark.shape);
    const auto kind =
        std::holds_alternative<Click>(mark.shape) ? Request::Kind::Click : Request::Kind::Stroke;
    Request request{isLoop ? Request::Kind::Loop : kind,
                    mark.keeps,
                    isLoop ? marked : open,
                    settled,
                    barredFrom(mark, marked, object, counted()),
                    occupiedFor(mark, marked, selected),
                    unionOf(object.marks, StandingMark::Kind::Seed, mark.keeps) & (isLoop ? marked : settled),
                    unionOf(object.marks, StandingMark::Kind::Seed, !mark.keeps) - settled};
    if (isLoop && !(request.occupied & marked).empty()) { // It may well go around a part of another object.
        Request unhindered = request;
        unhindered.occupied = {};
        request.occupied = occupiedFor(mark, cutter_->take(unhindered, cancel), selected);
    }
    const Mask taken = (cutter_->take(request, cancel) & islands_.touching(marked)) - request.rivals;
    return taken | (isLoop ? request.allies : marked);
}

} // namespace swarmseg
