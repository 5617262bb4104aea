// Many small sets of pixels, each as a list of runs. A `Mask` suits one large set.
#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/mask.h"

#include <compare>
#include <ranges>
#include <span>
#include <vector>

namespace swarmseg {

/// The columns from `begin` up to, but not including, `end` of one row.
struct PixelRun {
    int y;
    int begin;
    int end;

    int length() const { return end - begin; }
    auto operator<=>(const PixelRun&) const = default;
};

/// Runs in reading order, with a gap between any two of a row.
using Shape = std::span<const PixelRun>;

/// Appends a run that begins no earlier than the last one, and joins the two if they meet.
void extendShape(std::vector<PixelRun>& runs, PixelRun run);
std::int64_t areaOf(Shape shape);
/// The shape must not be empty.
Box boxOf(Shape shape);
std::vector<PixelRun> unionOf(Shape first, Shape second);
std::vector<PixelRun> runsOf(const Mask& mask);
Mask maskOf(Shape shape);
/// The runs of each class, by its id. Those of class 0 come first.
std::vector<std::vector<PixelRun>> runsOfClasses(const ClassMap& classes);

/// A list of shapes in one block of memory.
class Shapes {
public:
    Shapes() = default;
    /// `shapeOfRun` numbers them from 0 to `count` - 1.
    Shapes(Shape runs, std::span<const int> shapeOfRun, int count);

    std::size_t size() const { return starts_.size() - 1; }
    Shape operator[](std::size_t index) const
    {
        return Shape(runs_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

    auto all() const
    {
        return std::views::iota(std::size_t{0}, size()) |
               std::views::transform([this](std::size_t index) { return (*this)[index]; });
    }

    void add(Shape shape);
    /// In the order of their first pixels. None may be empty.
    Shapes inReadingOrder() const;

private:
    std::vector<PixelRun> runs_;
    std::vector<std::size_t> starts_{0};
};

/// Whether pixels that touch only at a corner are connected.
enum class Connectivity { Sides, Corners };

/// The connected components of a shape, numbered from 0 in reading order.
struct RunComponents {
    RunComponents(Shape shape, Connectivity connectivity);

    std::vector<int> ofRun;
    int count = 0;
};

Shapes componentsOf(Shape shape, Connectivity connectivity);

/// False if it has at most one run in each row.
bool mayHaveHoles(Shape shape);
/// What the shape encloses. A hole is connected by the sides of its pixels.
Shapes holesOf(Shape shape);
/// With those of its holes for which `isFilled` says so.
std::vector<PixelRun> withHolesFilled(Shape shape, const std::function<bool(Shape hole)>& isFilled);

} // namespace swarmseg
