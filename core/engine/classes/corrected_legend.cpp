#include "core/engine/classes/corrected_legend.h"

#include <tbb/combinable.h>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// What painting adds to one class. A loss counts as a negative gain, and leaves the box alone.
using Gain = Footprint;

void addMove(Gain& loser, Gain& winner, Interval columns, int y)
{
    const std::int64_t length = columns.end - columns.begin;
    const std::int64_t columnSum = length * (columns.begin + columns.end - 1) / 2;
    winner += {length, {}, {columnSum, length * y}, {columns.begin, y}, {columns.end - 1, y}};
    loser += {.pixels = -length, .placeSums = {-columnSum, -length * y}};
}

/// By class id, within the area or, without one, everywhere.
std::vector<Gain> gainsOf(const ClassMap& unpainted, const PaintLayer& paint, const AreaMask* area)
{
    const std::size_t count = unpainted.classCount() + 1;
    const Interval rows = area != nullptr ? Interval{area->top, area->top + area->inside.height()}
                                          : Interval{0, unpainted.height()};
    const Interval columns = area != nullptr ? Interval{area->left, area->left + area->inside.width()}
                                             : Interval{0, unpainted.width()};
    tbb::combinable<std::vector<Gain>> byThread([count] { return std::vector<Gain>(count); });
    const auto addSpan = [&](const PaintLayer::Span& span, int y) {
        const int left = std::max(span.begin, columns.begin);
        std::vector<ClassId> ids(std::max(0, std::min(span.end, columns.end) - left));
        if (ids.empty()) {
            return;
        }
        unpainted.readRow(y, ids, left);
        if (area != nullptr) {
            std::ranges::transform(
                ids, std::span(area->inside.row(y - area->top) + left - area->left, ids.size()), ids.begin(),
                [](ClassId id, int inside) { return inside != 0 ? id : ClassId{0}; });
        }
        std::vector<Gain>& gains = byThread.local();
        for (auto first = ids.begin(), last = first; first != ids.end(); first = last) {
            last = std::find_if(first, ids.end(), [own = *first](ClassId id) { return id != own; });
            if (*first != 0 && *first != span.id) {
                const int begin = left + static_cast<int>(first - ids.begin());
                addMove(gains[*first], gains[span.id < count ? span.id : 0],
                        {begin, begin + static_cast<int>(last - first)}, y);
            }
        }
    };
    tbb::parallel_for(rows.begin, std::min(rows.end, paint.height()), [&](int y) {
        for (const PaintLayer::Span& span : paint.row(y)) {
            addSpan(span, y);
        }
    });
    std::vector<Gain> all(count);
    byThread.combine_each([&](const std::vector<Gain>& gains) {
        for (std::size_t id = 0; id < count; ++id) {
            all[id] += gains[id];
        }
    });
    return all;
}

} // namespace

Legend corrected(Legend legend, const Partition& partition, const PaintLayer& paint,
                 std::span<const AreaMask> areas)
{
    if (paint.empty()) {
        return legend;
    }
    const ClassMap unpainted = legend.labelsWithLeftOut(partition);
    const std::vector<Gain> gains = gainsOf(unpainted, paint, nullptr);
    for (ShownClass& shown : legend.classes) {
        shown.size += gains[shown.id].pixels;
        if (shown.footprint) {
            *shown.footprint += gains[shown.id];
        }
    }
    for (std::size_t area = 0; area < legend.areas.size(); ++area) {
        const std::vector<Gain> within = gainsOf(unpainted, paint, &areas[area]);
        for (std::size_t index = 0; index < legend.classes.size(); ++index) {
            legend.areas[area].sizes[index] += within[legend.classes[index].id].pixels;
        }
    }
    legend.paint = paint;
    return legend;
}

} // namespace swarmseg
