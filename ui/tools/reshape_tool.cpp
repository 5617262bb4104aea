#include "ui/tools/reshape_tool.h"

#include "ui/canvas/camera.h"

#include <QLineF>
#include <QPointF>
#include <QPolygonF>
#include <algorithm>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

bool isRectangle(const Polygon& polygon)
{
    return polygon.size() == 4 && polygon == rectangleOf(polygon[0], polygon[2]);
}

} // namespace

Tool::Description ReshapeTool::description() const
{
    return {"reshape", "reshape",        tr("Move and Re&shape"), tr("Drag an area, or one of its corners"),
            {tr("V")}, Qt::SizeAllCursor};
}

bool ReshapeTool::suits(const Project& project) const
{
    return project.photo() != nullptr && std::ranges::any_of(project.photo()->areas, [](const Area& area) {
               return std::holds_alternative<Polygon>(area.shape);
           });
}

Tool::Outcome ReshapeTool::press(const Pointer& pointer)
{
    // A corner comes before the inside of any area, and a later area before the one that it lies on.
    drag_.reset();
    double nearest = pointer.reach;
    for (const Area& area : document_.project().photo()->areas) {
        const auto* polygon = std::get_if<Polygon>(&area.shape);
        const QPolygonF outline = polygon != nullptr ? toQPolygon(*polygon) : QPolygonF();
        for (qsizetype index = 0; index < outline.size(); ++index) {
            if (const double distance = QLineF(outline[index], pointer.place).length(); distance <= nearest) {
                nearest = distance;
                drag_ = {*polygon, *polygon, pointer.corner(), index};
            }
        }
        if ((!drag_ || !drag_->corner) && outline.containsPoint(pointer.place, Qt::OddEvenFill)) {
            drag_ = {*polygon, *polygon, pointer.corner(), std::nullopt};
        }
    }
    return drag_ ? Outcome::Handled : Outcome::Ignored;
}

void ReshapeTool::move(const Pointer& pointer)
{
    if (!drag_) {
        return;
    }
    const auto moved = [&, from = drag_->from](Corner corner) {
        return Pointer{QPointF(corner.x - from.x, corner.y - from.y) + pointer.place, {}, 0}.corner();
    };
    const Polygon& before = drag_->before;
    if (const auto corner = drag_->corner; !corner) {
        std::ranges::transform(before, drag_->now.begin(), moved);
    } else if (isRectangle(before)) {
        drag_->now = rectangleOf(before[(*corner + 2) % 4], moved(before[*corner]));
    } else {
        drag_->now[*corner] = moved(before[*corner]);
    }
}

Tool::Outcome ReshapeTool::release(const Pointer& /*pointer*/)
{
    if (!drag_) {
        return Outcome::Ignored;
    }
    editor_.editAreas(
        tr("reshape the area"), [before = drag_->before, now = drag_->now](std::vector<Area>& areas) {
            if (const auto area = std::ranges::find(areas, decltype(Area::shape)(before), &Area::shape);
                area != areas.end()) {
                area->shape = now;
            }
        });
    drag_.reset();
    return Outcome::Handled;
}

} // namespace swarmseg
