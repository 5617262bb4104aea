#pragma once

#include "core/engine/base/shared.h"
#include "core/engine/classes/class_grid.h"
#include "core/engine/image/paint_layer.h"
#include "core/engine/marks/area_mask.h"

#include <set>

namespace swarmseg {

/// One drag of a round brush.
struct Stroke {
    static constexpr int maxDiameter = 2000;
    /// No column or row of a path lies further from the first, either way.
    static constexpr int maxCoordinate = 250'000;

    std::vector<Corner> path; ///< The top left corners of the pixels that it passes through.
    int diameter = 1;
    /// The class that its pixels get; 0 takes them out of every class. None gives them back to the method.
    std::optional<ClassId> id = std::nullopt;

    bool operator==(const Stroke&) const = default;
};

PaintLayer withStroke(const PaintLayer& layer, const Stroke& stroke);

/// A correction of counted objects.
struct CountMark {
    enum class Kind {
        Delete, ///< The object at its one point.
        Split,  ///< Each object that it crosses.
        Join    ///< All that it touches.
    };

    Kind kind;
    std::vector<Corner> path;       ///< As in a stroke.
    std::set<ClassId> classes = {}; ///< It holds while these are what is counted.

    bool operator==(const CountMark&) const = default;
};

/// The strokes on one picture with the paint that they leave, and the marks on its counted objects. Cheap to
/// copy.
class Corrections {
public:
    const std::vector<Shared<Stroke>>& strokes() const { return *strokes_; }
    const PaintLayer& paint() const { return paint_; }
    /// The classes that teaching began with on this picture; mostly empty. They paint nothing.
    const ClassGrid& start() const { return *start_; }
    const std::vector<CountMark>& countMarks() const { return *countMarks_; }
    bool operator==(const Corrections& other) const
    {
        return strokes_ == other.strokes_ && start_ == other.start_ && countMarks_ == other.countMarks_;
    }
    /// Whether it gives some pixel a class, or takes one out of its class.
    bool hasClasses() const { return !paint_.empty() || !start_->points.empty(); }
    bool empty() const { return !hasClasses() && countMarks_->empty(); }
    /// The classes that its strokes or its start refer to.
    std::set<ClassId> classes() const;

    void add(const Stroke& stroke);
    void setStart(ClassGrid start) { start_ = std::move(start); }
    void setCountMarks(std::vector<CountMark> marks) { countMarks_ = std::move(marks); }
    /// Gives the strokes of one class to another. With none, their pixels go back to the method.
    void renumber(ClassId from, std::optional<ClassId> to);

private:
    Shared<std::vector<Shared<Stroke>>> strokes_;
    PaintLayer paint_;
    Shared<ClassGrid> start_;
    Shared<std::vector<CountMark>> countMarks_;
};

/// See `Corrections::renumber`.
void renumberClass(std::set<ClassId>& classes, ClassId from, std::optional<ClassId> to);

} // namespace swarmseg
