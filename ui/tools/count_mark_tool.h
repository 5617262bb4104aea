#pragma once

#include "ui/document/counter.h"
#include "ui/tools/tool.h"

#include <QLineF>

namespace swarmseg {

/// Deletes, splits and joins counted objects.
class CountMarkTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CountMarkTool)

public:
    explicit CountMarkTool(Counter& counter) : counter_(counter) {}

    Description description() const override
    {
        return {"count-marks",
                "count-marks",
                tr("Correct the Co&unt"),
                tr("Click an object to delete it or bring it back. Draw across one to split it, or from one "
                   "into another to join them"),
                {tr("C")}};
    }

    Task task() const override { return Task::Counting; }
    bool suits(const Project& project) const override { return project.counting.isOn; }
    void reset() override { path_.clear(); }

    /// There and back, since a sketch is closed.
    Polygon sketch() const override
    {
        Polygon line = path_;
        line.append_range(path_ | std::views::reverse);
        return line;
    }

    Outcome press(const Pointer& pointer) override
    {
        path_ = {pointer.strokePixel()};
        start_ = pointer.place;
        isStroke_ = false;
        return Outcome::Handled;
    }

    void move(const Pointer& pointer) override
    {
        if (!path_.empty() && path_.back() != pointer.strokePixel()) {
            path_.push_back(pointer.strokePixel());
            isStroke_ = isStroke_ || QLineF(start_, pointer.place).length() > pointer.reach / 2;
        }
    }

    Outcome release(const Pointer& /*pointer*/) override
    {
        if (const Polygon path = std::exchange(path_, {}); !path.empty()) {
            isStroke_ ? counter_.addStroke(path) : counter_.toggleAt(path.front());
        }
        return Outcome::Handled;
    }

private:
    Counter& counter_;
    Polygon path_;
    QPointF start_;
    bool isStroke_ = false; ///< Else it is a click, perhaps with a tremble.
};

} // namespace swarmseg
