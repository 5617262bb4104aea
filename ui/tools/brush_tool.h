#pragma once

#include "ui/tools/stroke_tool.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>

namespace swarmseg {

/// Paints with the selected class or, if there is not just one, with the class that the stroke begins on.
class BrushTool final : public StrokeTool {
    Q_DECLARE_TR_FUNCTIONS(BrushTool)

public:
    using StrokeTool::StrokeTool;

    Description description() const override
    {
        const ShownClass* chosen = editor().onlySelected();
        const QString without =
            editor().isTeaching()
                ? tr("Make a class or select one, and paint some of it")
                : tr("Drag outward from a class to extend it, or select a class to paint with");
        return {"brush",
                "brush",
                tr("&Brush"),
                chosen != nullptr
                    ? tr("Drag to paint %1. Ctrl+click picks another class").arg(toQString(chosen->name()))
                    : without,
                {tr("B")}};
    }

    Outcome press(const Pointer& pointer) override
    {
        const ClassId under = pointer.pixel ? editor().classAt(*pointer.pixel) : 0;
        const ShownClass* chosen = editor().onlySelected();
        if (pointer.keys.testFlag(Qt::ControlModifier)) {
            editor().select({under});
        } else if (chosen != nullptr || under != 0) {
            begin(pointer, chosen != nullptr ? chosen->id : under);
        }
        return Outcome::Handled;
    }
};

} // namespace swarmseg
