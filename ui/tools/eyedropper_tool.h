#pragma once

#include "ui/tools/tool.h"

namespace swarmseg {

class EyedropperTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(EyedropperTool)

public:
    explicit EyedropperTool(Editor& editor) : editor_(editor) {}

    Description description() const override
    {
        return {"eyedropper",
                "eyedropper",
                tr("&Pin a Colour"),
                tr("Click a colour in the photo to give it a class of its own"),
                {tr("I"), tr("Ctrl+I")},
                Qt::PointingHandCursor};
    }

    bool suits(const Project& project) const override
    {
        return Tool::suits(project) && project.settings.hasCentres();
    }
    bool editsClasses() const override { return true; }
    bool needsOriginal() const override { return true; }

    Outcome release(const Pointer& pointer) override
    {
        if (!pointer.pixel) {
            return Outcome::Handled;
        }
        editor_.pin(*pointer.pixel);
        return Outcome::Finished;
    }

private:
    Editor& editor_;
};

} // namespace swarmseg
