#include "core/engine/image/mask.h"

#include <algorithm>

namespace swarmseg {
namespace {

/// Appends a run that begins no further left than the last one, which lies at `first` or later.
void appendRun(std::vector<Interval>& runs, std::size_t first, Interval run)
{
    if (runs.size() > first && run.begin <= runs.back().end) {
        runs.back().end = std::max(runs.back().end, run.end);
    } else if (run.begin < run.end) {
        runs.push_back(run);
    }
}

} // namespace

Mask::Mask(const Box& box)
    : Mask({box.top, box.top + box.height},
           [&](int /*y*/, Row& row) { row.push_back({box.left, box.left + box.width}); })
{
}

Mask::Mask(const PaintLayer& paint)
    : Mask({0, paint.height()}, [&](int y, Row& row) {
          for (const PaintLayer::Span& span : paint.row(y)) {
              row.push_back({span.begin, span.end});
          }
      })
{
}

Mask::Mask(Interval rows, const std::function<void(int y, Row& row)>& fill)
{
    Data data{};
    Row row;
    for (int y = rows.begin; y < rows.end; ++y) {
        row.clear();
        fill(y, row);
        const std::size_t first = data.runs.size();
        for (const Interval run : row) {
            appendRun(data.runs, first, run);
        }
        if (data.runs.size() > first) {
            data.box.top = first == 0 ? y : data.box.top;
            data.box.height = y + 1 - data.box.top;
            data.rowStarts.resize(data.box.height, first);
        }
    }
    if (data.runs.empty()) {
        return;
    }
    data.rowStarts.push_back(data.runs.size());
    data.box.left = std::ranges::min(data.runs, {}, &Interval::begin).begin;
    data.box.width = std::ranges::max(data.runs, {}, &Interval::end).end - data.box.left;
    for (const Interval run : data.runs) {
        data.size += run.end - run.begin;
    }
    data_ = std::move(data);
}

std::span<const Interval> Mask::row(int y) const
{
    if (y < rows().begin || y >= rows().end) {
        return {};
    }
    const std::size_t* start = &data_->rowStarts[y - box().top];
    return std::span(data_->runs).subspan(start[0], start[1] - start[0]);
}

bool Mask::contains(int x, int y) const
{
    const auto runs = row(y);
    const auto run = std::ranges::upper_bound(runs, x, {}, &Interval::end);
    return run != runs.end() && run->begin <= x;
}

PaintLayer Mask::paintedOn(const PaintLayer& paint, std::optional<ClassId> id) const
{
    std::vector<Row> covered;
    covered.reserve(box().height);
    for (int y = rows().begin; y < rows().end; ++y) {
        covered.emplace_back(row(y).begin(), row(y).end());
    }
    return covered.empty() ? paint : paint.painted(rows().begin, covered, id);
}

Mask Mask::operator|(const Mask& other) const
{
    if (empty() || other.empty()) {
        return empty() ? other : *this;
    }
    return {{std::min(rows().begin, other.rows().begin), std::max(rows().end, other.rows().end)},
            [&](int y, Row& both) {
                std::ranges::merge(row(y), other.row(y), std::back_inserter(both), {}, &Interval::begin,
                                   &Interval::begin);
            }};
}

Mask Mask::operator&(const Mask& other) const
{
    return {{std::max(rows().begin, other.rows().begin), std::min(rows().end, other.rows().end)},
            [&](int y, Row& shared) {
                for (auto own = row(y), theirs = other.row(y); !own.empty() && !theirs.empty();) {
                    shared.push_back(
                        {std::max(own[0].begin, theirs[0].begin), std::min(own[0].end, theirs[0].end)});
                    auto& endsFirst = own[0].end < theirs[0].end ? own : theirs;
                    endsFirst = endsFirst.subspan(1);
                }
            }};
}

Mask Mask::operator-(const Mask& other) const
{
    if (other.empty()) {
        return *this;
    }
    return {rows(), [&](int y, Row& rest) {
                auto holes = other.row(y);
                for (Interval run : row(y)) {
                    for (; !holes.empty() && holes[0].end <= run.end; holes = holes.subspan(1)) {
                        rest.push_back({run.begin, holes[0].begin});
                        run.begin = std::max(run.begin, holes[0].end);
                    }
                    rest.push_back({run.begin, holes.empty() ? run.end : std::min(run.end, holes[0].begin)});
                }
            }};
}

} // namespace swarmseg
