#pragma once

#include "ui/tools/stroke_tool.h"

#include <QCoreApplication>

namespace swarmseg {

class EraserTool final : public StrokeTool {
    Q_DECLARE_TR_FUNCTIONS(EraserTool)

public:
    using StrokeTool::StrokeTool;

    Description description() const override
    {
        return {"eraser",
                "eraser",
                tr("&Eraser"),
                tr("Drag to take pixels out of every class. Restore (R) brings them back"),
                {tr("E")}};
    }

    Outcome press(const Pointer& pointer) override
    {
        begin(pointer, 0);
        return Outcome::Handled;
    }
};

} // namespace swarmseg
