#include "core/engine/marks/corrections.h"

#include <limits>

namespace swarmseg {
namespace {

struct Reach {
    double low;
    double high;
};

/// The x for which `slope * x` lies from `low` to `high`. Its low end is above its high end if there is none.
Reach solveFor(double slope, double low, double high)
{
    constexpr double endless = 1e12;
    if (slope == 0) {
        return low <= 0 && high >= 0 ? Reach{-endless, endless} : Reach{endless, -endless};
    }
    return slope > 0 ? Reach{low / slope, high / slope} : Reach{high / slope, low / slope};
}

/// The pixels of row `y` whose centres lie within the brush on its way: a disc at each end, and the band
/// between them.
Interval columnsCovered(Corner from, Corner to, int diameter, int y)
{
    const double radius = diameter / 2.0;
    const double shift = diameter % 2 == 0 ? 0.5 : 0; // An even brush is centred on a corner, not on a pixel.
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double down = y + shift - from.y;
    Reach all{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    const auto include = [&](double low, double high) {
        all = low <= high ? Reach{std::min(all.low, low), std::max(all.high, high)} : all;
    };
    for (const auto& [centre, height] : {std::pair(0.0, down), {dx, down - dy}}) {
        if (std::abs(height) <= radius) {
            const double half = std::sqrt(radius * radius - height * height);
            include(centre - half, centre + half);
        }
    }
    if (const double length = std::sqrt(dx * dx + dy * dy); length > 0) {
        const Reach along = solveFor(dx, -dy * down, length * length - dy * down);
        const Reach across = solveFor(dy, dx * down - radius * length, dx * down + radius * length);
        include(std::max(along.low, across.low), std::min(along.high, across.high));
    }
    if (all.low > all.high) {
        return {};
    }
    return {std::max(0, from.x + static_cast<int>(std::ceil(all.low - shift))),
            from.x + static_cast<int>(std::floor(all.high - shift)) + 1};
}

void addColumns(std::vector<Interval>& row, Interval columns)
{
    if (!row.empty() && columns.begin <= row.back().end && columns.end >= row.back().begin) {
        row.back() = {std::min(row.back().begin, columns.begin), std::max(row.back().end, columns.end)};
    } else {
        row.push_back(columns);
    }
}

} // namespace

PaintLayer withStroke(const PaintLayer& layer, const Stroke& stroke)
{
    const int reach = stroke.diameter / 2;
    const auto [highest, lowest] = std::ranges::minmax(stroke.path, {}, &Corner::y);
    const int top = std::max(0, highest.y - reach);
    std::vector<std::vector<Interval>> covered(std::max(0, lowest.y + reach + 1 - top));
    Corner from = stroke.path.front();
    for (const Corner to : stroke.path) {
        for (int y = std::max(0, std::min(from.y, to.y) - reach); y <= std::max(from.y, to.y) + reach; ++y) {
            if (const Interval columns = columnsCovered(from, to, stroke.diameter, y);
                columns.begin < columns.end) {
                addColumns(covered[y - top], columns);
            }
        }
        from = to;
    }
    return layer.painted(top, covered, stroke.id);
}

void Corrections::add(const Stroke& stroke)
{
    std::vector<Shared<Stroke>> all = strokes();
    all.emplace_back(stroke);
    strokes_ = std::move(all);
    paint_ = withStroke(paint_, stroke);
}

std::set<ClassId> Corrections::classes() const
{
    std::set<ClassId> ids;
    for (const Shared<Stroke>& stroke : strokes()) {
        ids.insert(stroke->id.value_or(0));
    }
    std::ranges::unique_copy(start_->points, std::inserter(ids, ids.end()));
    ids.erase(0);
    ids.erase(ClassGrid::unseen);
    return ids;
}

void Corrections::renumber(ClassId from, std::optional<ClassId> to)
{
    std::vector<CountMark> marks;
    for (CountMark mark : countMarks()) {
        const bool wasOnClasses = !mark.classes.empty();
        renumberClass(mark.classes, from, to);
        if (!wasOnClasses || !mark.classes.empty()) {
            marks.push_back(std::move(mark));
        }
    }
    setCountMarks(marks);
    if (!classes().contains(from)) {
        return;
    }
    Corrections renumbered;
    renumbered.countMarks_ = countMarks_;
    ClassGrid grid = start();
    std::ranges::replace(grid.points, from, to.value_or(0));
    renumbered.setStart(grid);
    for (const Shared<Stroke>& stroke : strokes()) {
        renumbered.add({stroke->path, stroke->diameter, stroke->id == from ? to : stroke->id});
    }
    *this = renumbered;
}

void renumberClass(std::set<ClassId>& classes, ClassId from, std::optional<ClassId> to)
{
    if (classes.erase(from) > 0 && to) {
        classes.insert(*to);
    }
}

} // namespace swarmseg
