#pragma once

#include "ui/tools/tool.h"

#include <optional>

namespace swarmseg {

class RectangleTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(RectangleTool)

public:
    RectangleTool(Editor& editor, bool excludes) : editor_(editor), excludes_(excludes) {}

    Description description() const override
    {
        if (excludes_) {
            return {"exclude-rectangle",
                    "exclude-rectangle",
                    tr("Exclude a Re&ctangle"),
                    tr("Drag a rectangle around what is not to count"),
                    {tr("Shift+M")}};
        }
        return {"rectangle",
                "rectangle",
                tr("Count Only a &Rectangle"),
                tr("Drag a rectangle around what is to count"),
                {tr("M")}};
    }

    void reset() override { start_.reset(); }
    Polygon sketch() const override { return start_ ? rectangleOf(*start_, end_) : Polygon(); }

    Outcome press(const Pointer& pointer) override
    {
        start_ = end_ = pointer.corner();
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override { end_ = pointer.corner(); }

    Outcome release(const Pointer& /*pointer*/) override
    {
        if (!start_ || start_->x == end_.x || start_->y == end_.y) {
            reset();
            return Outcome::Handled;
        }
        editor_.addArea({sketch(), {}, excludes_});
        return Outcome::Finished;
    }

private:
    Editor& editor_;
    bool excludes_;
    std::optional<Corner> start_;
    Corner end_{};
};

} // namespace swarmseg
