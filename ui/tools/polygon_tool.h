#pragma once

#include "ui/tools/tool.h"

namespace swarmseg {

class PolygonTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PolygonTool)

public:
    PolygonTool(Editor& editor, bool excludes) : editor_(editor), excludes_(excludes) {}

    Description description() const override
    {
        if (excludes_) {
            return {"exclude-polygon",
                    "exclude-polygon",
                    tr("Exclude a Pol&ygon"),
                    tr("Click the corners around what is not to count; a double click or Enter ends"),
                    {tr("Shift+P")}};
        }
        return {"polygon",
                "polygon",
                tr("Count Only a &Polygon"),
                tr("Click the corners around what is to count; a double click or Enter ends"),
                {tr("P")}};
    }

    void reset() override { corners_.clear(); }

    Polygon sketch() const override
    {
        Polygon shown = corners_;
        shown.insert(shown.end(), corners_.empty() ? 0 : 1, next_);
        return shown;
    }

    Outcome press(const Pointer& pointer) override
    {
        if (corners_.empty() || corners_.back() != pointer.corner()) {
            corners_.push_back(pointer.corner());
        }
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override { next_ = pointer.corner(); }

    Outcome doubleClick(const Pointer& /*pointer*/) override { return confirm(); }

    Outcome confirm() override
    {
        if (corners_.size() < 3) {
            return Outcome::Handled;
        }
        editor_.addArea({corners_, {}, excludes_});
        return Outcome::Finished;
    }

private:
    Editor& editor_;
    bool excludes_;
    Polygon corners_;
    Corner next_{};
};

} // namespace swarmseg
