#pragma once

#include "ui/tools/stroke_tool.h"

#include <QCoreApplication>

namespace swarmseg {

class RestoreTool final : public StrokeTool {
    Q_DECLARE_TR_FUNCTIONS(RestoreTool)

public:
    using StrokeTool::StrokeTool;

    Description description() const override
    {
        return {"restore",
                "restore",
                tr("Res&tore"),
                tr("Drag over what you painted or erased, to get the computed result back"),
                {tr("R")}};
    }

    Outcome press(const Pointer& pointer) override
    {
        begin(pointer, std::nullopt);
        return Outcome::Handled;
    }
};

} // namespace swarmseg
