#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace swarmseg {

/// From 1; 0 is for what is left out.
using ClassId = std::uint16_t;

/// The columns or rows from `begin` up to, but not including, `end`.
struct Interval {
    int begin = 0;
    int end = 0;

    bool operator==(const Interval&) const = default;
};

/// The pixels that were given a class by hand, run-length encoded. It is immutable, and a changed copy shares
/// the rows that stay the same.
class PaintLayer {
public:
    struct Span {
        int begin;
        int end;
        ClassId id;
    };

    /// Gives the columns `covered[n]` of row `top + n` to a class. With no class, the paint there is removed.
    PaintLayer painted(int top, const std::vector<std::vector<Interval>>& covered,
                       std::optional<ClassId> id) const;

    /// Equal layers that were painted separately count as different.
    bool operator==(const PaintLayer&) const = default;

    bool empty() const { return height() == 0; }
    /// No row from this one on has paint.
    int height() const { return rows_ ? static_cast<int>(rows_->size()) : 0; }
    /// From left to right, without overlap.
    std::span<const Span> row(int y) const
    {
        return y < height() && (*rows_)[y] ? std::span(*(*rows_)[y]) : std::span<const Span>();
    }
    /// Outside these rows, the two layers are the same.
    Interval rowsDifferingFrom(const PaintLayer& other) const;

private:
    using Rows = std::vector<std::shared_ptr<const std::vector<Span>>>;

    std::shared_ptr<const Rows> rows_;
};

} // namespace swarmseg
