#include "core/engine/image/shape_index.h"

#include <algorithm>
#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {

ShapeIndex::ShapeIndex(const Shapes& shapes)
{
    for (const Shape shape : shapes.all()) {
        rowStarts_.resize(std::max<std::size_t>(rowStarts_.size(), shape.back().y + 2));
        for (const PixelRun run : shape) {
            ++rowStarts_[run.y + 1];
        }
    }
    std::partial_sum(rowStarts_.begin(), rowStarts_.end(), rowStarts_.begin());
    spans_.resize(rowStarts_.back());
    std::vector<std::size_t> next = rowStarts_;
    for (std::uint32_t shape = 0; shape < shapes.size(); ++shape) {
        for (const PixelRun run : shapes[shape]) {
            spans_[next[run.y]++] = {run.begin, run.end, shape};
        }
    }
    tbb::parallel_for(std::size_t{1}, rowStarts_.size(), [&](std::size_t y) {
        std::ranges::sort(std::span(spans_).first(rowStarts_[y]).subspan(rowStarts_[y - 1]), {},
                          &Span::begin);
    });
}

std::span<const ShapeIndex::Span> ShapeIndex::row(int y) const
{
    if (y < 0 || y + 1 >= std::ssize(rowStarts_)) {
        return {};
    }
    return std::span(spans_).first(rowStarts_[y + 1]).subspan(rowStarts_[y]);
}

std::span<const ShapeIndex::Span> ShapeIndex::along(PixelRun run) const
{
    const auto spans = row(run.y);
    return {std::ranges::upper_bound(spans, run.begin, {}, &Span::end),
            std::ranges::lower_bound(spans, run.end, {}, &Span::begin)};
}

std::optional<std::uint32_t> ShapeIndex::at(int x, int y) const
{
    const auto found = along({y, x, x + 1});
    return found.empty() ? std::nullopt : std::optional(found.front().shape);
}

} // namespace swarmseg
