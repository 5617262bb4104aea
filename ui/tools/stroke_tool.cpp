#include "ui/tools/stroke_tool.h"

namespace swarmseg {

void StrokeTool::prepare(double scale)
{
    constexpr double handyOnScreen = 24;
    constexpr double handyToTeach = 9; // Such strokes must stay off the borders of small things.
    size_.suggest((editor_.isTeaching() ? handyToTeach : handyOnScreen) / scale);
}

void StrokeTool::reset()
{
    stroke_.reset();
    lastEnd_.reset();
    runs_.showWetPaint(std::nullopt);
}

void StrokeTool::begin(const Pointer& pointer, std::optional<ClassId> id)
{
    if (editor_.canPaint()) {
        const bool isLine = lastEnd_ && pointer.keys.testFlag(Qt::ShiftModifier);
        stroke_ = {isLine ? Polygon{*lastEnd_} : Polygon(), size_.diameter(), id};
        wetPaint_ = runs_.comparison().paint;
        extendTo(pointer.strokePixel());
    }
}

void StrokeTool::move(const Pointer& pointer)
{
    if (stroke_ && stroke_->path.back() != pointer.strokePixel()) {
        extendTo(pointer.strokePixel());
    }
}

void StrokeTool::extendTo(Corner corner)
{
    if (stroke_) {
        const Corner from = stroke_->path.empty() ? corner : stroke_->path.back();
        stroke_->path.push_back(corner);
        wetPaint_ = withStroke(wetPaint_, {{from, corner}, stroke_->diameter, stroke_->id});
        runs_.showWetPaint(wetPaint_);
    }
}

Tool::Outcome StrokeTool::release(const Pointer& /*pointer*/)
{
    if (const auto stroke = std::exchange(stroke_, std::nullopt)) {
        // A run may have begun or ended during the drag.
        const ClassId id = stroke->id.value_or(0);
        if (editor_.canPaint() && (id == 0 || runs_.selected()->legend.find(id) != nullptr)) {
            editor_.addStroke(*stroke);
        }
        lastEnd_ = stroke->path.back();
        runs_.showWetPaint(std::nullopt);
    }
    return Outcome::Handled;
}

} // namespace swarmseg
