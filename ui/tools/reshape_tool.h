#pragma once

#include "ui/tools/tool.h"

#include <optional>

namespace swarmseg {

/// Drags a corner of an area, or the whole area. A rectangle stays one.
class ReshapeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ReshapeTool)

public:
    ReshapeTool(const Document& document, Editor& editor) : document_(document), editor_(editor) {}

    Description description() const override;
    bool suits(const Project& project) const override;
    void reset() override { drag_.reset(); }
    Polygon sketch() const override { return drag_ ? drag_->now : Polygon(); }
    bool grabsCorners() const override { return true; }

    Outcome press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    Outcome release(const Pointer& pointer) override;

private:
    struct Drag {
        Polygon before;
        Polygon now;
        Corner from;
        std::optional<std::size_t> corner; ///< None for the whole area.
    };

    const Document& document_;
    Editor& editor_;
    std::optional<Drag> drag_;
};

} // namespace swarmseg
