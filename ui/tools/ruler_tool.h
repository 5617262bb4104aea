#pragma once

#include "ui/document/editor.h"
#include "ui/tools/tool.h"
#include "ui/widgets/text_dialog.h"

#include <QLineF>
#include <QString>
#include <QWidget>
#include <optional>

namespace swarmseg {

/// Sets the scale from a line along something of known length.
class RulerTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(RulerTool)

public:
    RulerTool(Editor& editor, QWidget* window) : editor_(editor), window_(window) {}

    Description description() const override
    {
        return {"ruler",
                "ruler",
                tr("Scale from a L&ine"),
                tr("Drag a line along a ruler, or anything of known length"),
                {tr("L")}};
    }

    Task task() const override { return Task::Any; }
    bool needsOriginal() const override { return true; }
    void reset() override { start_.reset(); }

    Polygon sketch() const override { return start_ ? Polygon{start_->corner(), end_.corner()} : Polygon(); }

    Outcome press(const Pointer& pointer) override
    {
        start_ = end_ = pointer;
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override { end_ = pointer; }

    Outcome release(const Pointer& /*pointer*/) override
    {
        const double pixels = start_ ? QLineF(start_->place, end_.place).length() : 0;
        if (pixels < end_.reach) {
            reset();
            return Outcome::Handled;
        }
        askForText(window_, tr("Scale"),
                   tr("The line has %L1 pixels. Its length, such as 10 mm:").arg(pixels, 0, 'f', 1), {},
                   [&editor = editor_, pixels](const QString& length) {
                       editor.setScale([&] { return scaleOfLine(pixels, length.toStdString()); });
                   });
        return Outcome::Finished;
    }

private:
    Editor& editor_;
    QWidget* window_;
    std::optional<Pointer> start_;
    Pointer end_{};
};

} // namespace swarmseg
