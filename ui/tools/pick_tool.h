#pragma once

#include "ui/document/object_editor.h"
#include "ui/document/object_preview.h"
#include "ui/tools/tool.h"

#include <QLineF>

namespace swarmseg {

/// Selects by a click, or by dragging a box. While it hovers, the picture shows what a click would do.
class PickTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PickTool)

public:
    PickTool(const Document& document, ObjectEditor& objects, ObjectPreview& preview)
        : document_(document), objects_(objects), preview_(preview)
    {
    }

    Description description() const override
    {
        return {"pick-object",
                "pick-object",
                tr("Click or Bo&x"),
                tr("Click the object, or drag a box around it. The right button, or Ctrl, removes"),
                {tr("S")}};
    }
    Task task() const override { return Task::Selecting; }
    void reset() override
    {
        start_.reset();
        end_.reset();
        leave();
    }
    void leave() override { preview_.tryMark(std::nullopt); }
    Polygon sketch() const override
    {
        return start_ && end_ ? rectangleOf(start_->corner(), *end_) : Polygon();
    }

    Outcome press(const Pointer& pointer) override
    {
        start_ = pointer;
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override
    {
        if (!start_ && pointer.pixel) {
            preview_.tryMark(Mark{clickAt(*pointer.pixel), !pointer.removes(),
                                  document_.project().activeObjects().back()});
        } else if (start_ && (end_ || QLineF(start_->place, pointer.place).length() > pointer.reach)) {
            end_ = pointer.corner();
            leave();
        } else if (!start_) {
            leave();
        }
    }

    Outcome release(const Pointer& /*pointer*/) override
    {
        const Polygon box = sketch();
        const auto start = std::exchange(start_, std::nullopt);
        end_.reset();
        if (start && !box.empty()) {
            objects_.addMark(Loop{box}, !start->removes());
        } else if (start && start->pixel) {
            objects_.addMark(clickAt(start->pixel.value_or(QPoint())), !start->removes());
        }
        return Outcome::Handled;
    }

private:
    static Click clickAt(QPoint pixel) { return {{pixel.x(), pixel.y()}}; }

    const Document& document_;
    ObjectEditor& objects_;
    ObjectPreview& preview_;
    std::optional<Pointer> start_;
    std::optional<Corner> end_; ///< Once the mouse has moved far enough to mean a box.
};

} // namespace swarmseg
