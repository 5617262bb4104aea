#include "core/engine/image/paint_layer.h"

#include <algorithm>

namespace swarmseg {
namespace {

void paintColumns(std::vector<PaintLayer::Span>& row, Interval columns, std::optional<ClassId> id)
{
    using Span = PaintLayer::Span;
    const auto first = std::ranges::upper_bound(row, columns.begin, {}, &Span::end);
    const auto last = std::ranges::lower_bound(row, columns.end, {}, &Span::begin);
    std::vector<Span> replacement;
    if (first != last && first->begin < columns.begin) {
        replacement.push_back({first->begin, columns.begin, first->id});
    }
    if (id) {
        replacement.push_back({columns.begin, columns.end, *id});
    }
    if (first != last && std::prev(last)->end > columns.end) {
        replacement.push_back({columns.end, std::prev(last)->end, std::prev(last)->id});
    }
    row.insert(row.erase(first, last), replacement.begin(), replacement.end());
}

/// Or a long stroke would leave a span for each move of the mouse.
std::vector<PaintLayer::Span> joinedWhereTheyTouch(const std::vector<PaintLayer::Span>& row)
{
    std::vector<PaintLayer::Span> joined;
    for (const PaintLayer::Span& span : row) {
        if (!joined.empty() && joined.back().end == span.begin && joined.back().id == span.id) {
            joined.back().end = span.end;
        } else {
            joined.push_back(span);
        }
    }
    return joined;
}

} // namespace

PaintLayer PaintLayer::painted(int top, const std::vector<std::vector<Interval>>& covered,
                               std::optional<ClassId> id) const
{
    Rows rows = rows_ ? *rows_ : Rows();
    rows.resize(std::max(rows.size(), top + covered.size()));
    for (int y = top; y < top + std::ssize(covered); ++y) {
        std::vector<Span> spans(row(y).begin(), row(y).end());
        for (const Interval columns : covered[y - top]) {
            paintColumns(spans, columns, id);
        }
        rows[y] = spans.empty() ? nullptr : std::make_shared<std::vector<Span>>(joinedWhereTheyTouch(spans));
    }
    while (!rows.empty() && !rows.back()) {
        rows.pop_back();
    }
    PaintLayer layer;
    layer.rows_ = std::make_shared<Rows>(std::move(rows));
    return layer;
}

Interval PaintLayer::rowsDifferingFrom(const PaintLayer& other) const
{
    const auto isShared = [&](int y) { return row(y).data() == other.row(y).data(); };
    Interval rows{0, std::max(height(), other.height())};
    while (rows.begin < rows.end && isShared(rows.begin)) {
        ++rows.begin;
    }
    while (rows.begin < rows.end && isShared(rows.end - 1)) {
        --rows.end;
    }
    return rows;
}

} // namespace swarmseg
