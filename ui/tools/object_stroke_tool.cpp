#include "ui/tools/object_stroke_tool.h"

namespace swarmseg {

Tool::Description ObjectStrokeTool::description() const
{
    switch (kind_) {
    case Kind::Scribble:
        return {"scribble",
                "scribble",
                tr("Stro&ke"),
                tr("Draw along a part to add it. The right button, or Ctrl, removes"),
                {tr("K")}};
    case Kind::Brush:
        return {"object-brush",
                "brush",
                tr("&Brush"),
                tr("Drag to add just the pixels under the brush"),
                {tr("B")}};
    default:
        return {"object-eraser",
                "eraser",
                tr("&Eraser"),
                tr("Drag to remove just the pixels under the brush"),
                {tr("E")}};
    }
}

void ObjectStrokeTool::prepare(double scale)
{
    // A stroke only points at things, so it had best stay within the thinnest.
    const double handyOnScreen = kind_ == Kind::Scribble ? 5 : 24;
    size_.suggest(handyOnScreen / scale);
}

void ObjectStrokeTool::reset()
{
    end_.reset();
    if (std::exchange(stroke_, std::nullopt)) {
        preview_.showStroke({});
    }
}

Tool::Outcome ObjectStrokeTool::press(const Pointer& pointer)
{
    stroke_ = {{}, kind_ != Kind::Eraser && !pointer.removes()};
    end_ = pointer.keys.testFlag(Qt::ShiftModifier) ? end_ : std::nullopt;
    extendTo(pointer.strokePixel());
    return Outcome::Handled;
}

void ObjectStrokeTool::move(const Pointer& pointer)
{
    if (end_ != pointer.strokePixel()) {
        extendTo(pointer.strokePixel());
    }
}

void ObjectStrokeTool::extendTo(Corner corner)
{
    if (stroke_) {
        stroke_->pixels =
            stroke_->pixels | Mask(withStroke({}, {{end_.value_or(corner), corner}, size_.diameter(), 1}));
        end_ = corner;
        preview_.showStroke(*stroke_);
    }
}

Tool::Outcome ObjectStrokeTool::release(const Pointer& /*pointer*/)
{
    if (const auto stroke = std::exchange(stroke_, std::nullopt)) {
        objects_.addMark(kind_ == Kind::Scribble ? Mark::Shape(Scribble{stroke->pixels})
                                                 : Patch{stroke->pixels},
                         stroke->keeps);
        preview_.showStroke({});
    }
    return Outcome::Handled;
}

} // namespace swarmseg
