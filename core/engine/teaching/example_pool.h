#pragma once

#include "core/engine/optimizers/random.h"
#include "core/engine/teaching/lesson.h"

#include <functional>
#include <memory>

namespace swarmseg {

/// They all have the same channels.
using Lessons = std::vector<std::shared_ptr<const Lesson>>;

/// The examples of some lessons, by class, to draw from. The lessons must outlive it.
class ExamplePool {
public:
    /// Whether an example of the lesson at that index is to be used.
    using Filter = std::function<bool(std::size_t lesson, const TaughtPixel&)>;

    /// It leaves out the examples of a start that look like the strokes of another class.
    explicit ExamplePool(const Lessons& lessons, const Filter& isUsed = {});

    DescriptionLayout layout() const { return layout_; }
    /// Those that have examples, in rising order.
    const std::vector<ClassId>& classes() const { return classes_; }
    /// The description of an example of the class at that index.
    const float* draw(int index, Random& random) const { return draws_[index][random.below(drawsOfClass)]; }

private:
    static constexpr int drawsOfClass = 8192;

    DescriptionLayout layout_;
    std::vector<ClassId> classes_;
    std::vector<std::vector<const float*>> draws_; ///< Each example as often as its weight calls for.
};

} // namespace swarmseg
