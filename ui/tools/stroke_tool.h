#pragma once

#include "ui/tools/brush_size.h"
#include "ui/tools/tool.h"

namespace swarmseg {

/// What the tools have in common that correct a result by hand: they draw one stroke for each drag.
class StrokeTool : public Tool {
public:
    StrokeTool(RunList& runs, Editor& editor, BrushSize& size) : runs_(runs), editor_(editor), size_(size) {}

    bool editsClasses() const override { return true; }
    void prepare(double scale) override;
    int ring() const override { return size_.diameter(); }
    void reset() override;

    void move(const Pointer& pointer) override;
    Outcome release(const Pointer& pointer) override;

protected:
    Editor& editor() const { return editor_; }
    /// See `Stroke::id`. With Shift, it begins with a straight line from the end of the stroke before.
    void begin(const Pointer& pointer, std::optional<ClassId> id);

private:
    void extendTo(Corner corner);

    RunList& runs_;
    Editor& editor_;
    BrushSize& size_;
    std::optional<Stroke> stroke_;
    PaintLayer wetPaint_;           ///< The project's, with the stroke so far.
    std::optional<Corner> lastEnd_; ///< Where the stroke before ended.
};

} // namespace swarmseg
