#pragma once

#include "core/engine/base/shared.h"
#include "core/engine/image/paint_layer.h"

#include <functional>

namespace swarmseg {

/// A rectangle of pixels.
struct Box {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Box&) const = default;
};

/// A set of pixels, run-length encoded, so that work on it grows with its outline and not with its area.
/// Immutable, and cheap to copy.
class Mask {
public:
    /// Runs from left to right. They may touch or overlap.
    using Row = std::vector<Interval>;

    Mask() = default;
    explicit Mask(const Box& box);
    /// `fill(y, row)` adds the runs of each of those rows to an empty one.
    Mask(Interval rows, const std::function<void(int y, Row& row)>& fill);
    /// Whatever is painted there.
    explicit Mask(const PaintLayer& paint);

    bool operator==(const Mask&) const = default;
    bool empty() const { return size() == 0; }
    std::int64_t size() const { return data_->size; }
    /// The smallest box around it.
    const Box& box() const { return data_->box; }
    Interval rows() const { return {box().top, box().top + box().height}; }
    /// From left to right, with a gap between any two. Any `y` may be asked for.
    std::span<const Interval> row(int y) const;
    bool contains(int x, int y) const;
    /// Calls `work(x, y)` for each of its pixels, row after row.
    template <typename Work>
    void forEachPixel(const Work& work) const
    {
        for (int y = rows().begin; y < rows().end; ++y) {
            for (const Interval run : row(y)) {
                for (int x = run.begin; x < run.end; ++x) {
                    work(x, y);
                }
            }
        }
    }

    /// See `PaintLayer::painted`.
    PaintLayer paintedOn(const PaintLayer& paint, std::optional<ClassId> id) const;

    Mask operator|(const Mask& other) const;
    Mask operator&(const Mask& other) const;
    Mask operator-(const Mask& other) const;

private:
    struct Data {
        Box box;
        std::int64_t size;
        std::vector<std::size_t> rowStarts; ///< For each row of the box, and one more.
        std::vector<Interval> runs;

        bool operator==(const Data&) const = default;
    };

    Shared<Data> data_;
};

} // namespace swarmseg
