#pragma once

#include "ui/tools/tool.h"

#include <QCoreApplication>

namespace swarmseg {

/// Leaves the mouse to the canvas, which pans and selects.
class HandTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(HandTool)

public:
    Description description() const override
    {
        return {"hand",
                "hand",
                tr("&Hand"),
                tr("Click a class to select it, and right-click to edit it. Hold O for the original"),
                {tr("H")},
                Qt::ArrowCursor};
    }

    Task task() const override { return Task::Any; }
    bool suits(const Project& project) const override
    {
        return !std::holds_alternative<std::monostate>(project.subject);
    }
    Outcome press(const Pointer& /*pointer*/) override { return Outcome::Ignored; }
    Outcome release(const Pointer& /*pointer*/) override { return Outcome::Ignored; }
};

} // namespace swarmseg
