#pragma once

#include "ui/document/object_editor.h"
#include "ui/document/object_preview.h"
#include "ui/tools/brush_size.h"
#include "ui/tools/tool.h"

namespace swarmseg {

/// Marks an object with a round brush.
class ObjectStrokeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ObjectStrokeTool)

public:
    enum class Kind {
        Scribble, ///< Takes the things that it touches.
        Brush,    ///< Adds just its own pixels.
        Eraser
    };

    ObjectStrokeTool(Kind kind, ObjectEditor& objects, ObjectPreview& preview, BrushSize& size)
        : kind_(kind), objects_(objects), preview_(preview), size_(size)
    {
    }

    Description description() const override;
    Task task() const override { return Task::Selecting; }
    void prepare(double scale) override;
    int ring() const override { return size_.diameter(); }
    void reset() override;
    Outcome press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    Outcome release(const Pointer& pointer) override;

private:
    void extendTo(Corner corner);

    Kind kind_;
    ObjectEditor& objects_;
    ObjectPreview& preview_;
    BrushSize& size_;
    std::optional<Scene::Hint> stroke_;
    std::optional<Corner> end_; ///< Of this stroke, or of the one before.
};

} // namespace swarmseg
