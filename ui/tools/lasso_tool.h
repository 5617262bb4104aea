#pragma once

#include "ui/document/object_editor.h"
#include "ui/tools/tool.h"

namespace swarmseg {

class LassoTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(LassoTool)

public:
    explicit LassoTool(ObjectEditor& objects) : objects_(objects) {}

    Description description() const override
    {
        return {"lasso",
                "lasso",
                tr("L&asso"),
                tr("Draw loosely around the object. The right button, or Ctrl, removes all within"),
                {tr("A")}};
    }
    Task task() const override { return Task::Selecting; }
    void reset() override { corners_.clear(); }
    Polygon sketch() const override { return corners_; }

    Outcome press(const Pointer& pointer) override
    {
        corners_ = {pointer.corner()};
        keeps_ = !pointer.removes();
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override
    {
        if (!corners_.empty() && corners_.back() != pointer.corner()) {
            corners_.push_back(pointer.corner());
        }
    }

    Outcome release(const Pointer& /*pointer*/) override
    {
        if (const Polygon corners = std::exchange(corners_, {}); corners.size() >= 3) {
            objects_.addMark(Loop{corners}, keeps_);
        }
        return Outcome::Handled;
    }

private:
    ObjectEditor& objects_;
    Polygon corners_;
    bool keeps_ = true;
};

} // namespace swarmseg
