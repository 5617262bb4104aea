#include "core/engine/outlines/rings.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace swarmseg {
namespace {

/// Twice the run's index for its left side, which a ring goes up; one more for its right, which it goes down.
using RunSide = std::uint32_t;

bool isRightSide(RunSide side)
{
    return side % 2 == 1;
}

int columnOf(Shape shape, RunSide side)
{
    return isRightSide(side) ? shape[side / 2].end : shape[side / 2].begin;
}

/// Along the line between two rows, the sides of their runs pair off from left to right, and a ring leads
/// from one of each pair to the other. The rows have the sides from `above` to `below`, and from there to
/// `end`.
void linkRows(Shape shape, RunSide above, RunSide below, RunSide end, std::vector<RunSide>& next)
{
    const RunSide middle = below;
    // Where one run ends as another begins, taking the beginning first makes them one piece.
    const auto orderOf = [&](RunSide side) { return std::pair(columnOf(shape, side), isRightSide(side)); };
    const auto take = [&] {
        return below == end || (above < middle && orderOf(above) <= orderOf(below)) ? above++ : below++;
    };
    while (above < middle || below < end) {
        const RunSide first = take();
        const RunSide second = take();
        if ((first < middle) == isRightSide(first)) {
            next[first] = second;
        } else {
            next[second] = first;
        }
    }
}

std::vector<RunSide> linkSides(Shape shape)
{
    const auto count = static_cast<RunSide>(2 * shape.size());
    std::vector<RunSide> next(count);
    RunSide above = 0;
    for (RunSide below = 0, end = 0; below < count; above = std::exchange(below, end)) {
        while (end < count && shape[end / 2].y == shape[below / 2].y) {
            end += 2;
        }
        if (shape[above / 2].y + 1 < shape[below / 2].y) {
            linkRows(shape, std::exchange(above, below), below, below, next);
        }
        linkRows(shape, above, below, end, next);
    }
    linkRows(shape, above, count, count, next);
    return next;
}

std::int64_t crossProduct(Corner origin, Corner first, Corner second)
{
    return std::int64_t{first.x - origin.x} * (second.y - origin.y) -
           std::int64_t{first.y - origin.y} * (second.x - origin.x);
}

} // namespace

std::vector<Polygon> ringsOf(Shape shape)
{
    constexpr RunSide visited = std::numeric_limits<RunSide>::max();
    std::vector<RunSide> next = linkSides(shape);
    std::vector<Polygon> rings;
    Polygon ring;
    for (RunSide start = 0; start < next.size(); ++start) {
        ring.clear();
        for (RunSide side = start; next[side] != visited; side = std::exchange(next[side], visited)) {
            const int y = shape[side / 2].y + (isRightSide(side) ? 1 : 0);
            if (const int from = columnOf(shape, side), to = columnOf(shape, next[side]); from != to) {
                ring.push_back({from, y});
                ring.push_back({to, y});
            }
        }
        if (!ring.empty()) {
            rings.push_back(ring);
        }
    }
    return rings;
}

double polygonAreaOf(const Polygon& ring)
{
    std::int64_t doubled = 0;
    for (std::size_t index = 2; index < ring.size(); ++index) {
        doubled += crossProduct(ring.front(), ring[index - 1], ring[index]);
    }
    return static_cast<double>(doubled) / 2;
}

// Andrew's monotone chain. The runs are sorted already, so it takes one pass where cv::convexHull would sort.
Polygon convexHullOf(Shape shape)
{
    Polygon hull{{shape.front().begin, shape.front().y}};
    const auto add = [&](Corner corner) {
        while (hull.size() > 1 && crossProduct(hull[hull.size() - 2], hull.back(), corner) <= 0) {
            hull.pop_back();
        }
        hull.push_back(corner);
    };
    for (std::size_t index = 0; index < shape.size(); ++index) {
        if (const PixelRun run = shape[index]; index + 1 == shape.size() || shape[index + 1].y != run.y) {
            add({run.end, run.y});
            add({run.end, run.y + 1});
        }
    }
    for (std::size_t index = shape.size(); index-- > 0;) {
        if (const PixelRun run = shape[index]; index == 0 || shape[index - 1].y != run.y) {
            add({run.begin, run.y + 1});
            add({run.begin, run.y});
        }
    }
    hull.pop_back();
    return hull;
}

double solidityOf(Shape shape)
{
    return static_cast<double>(areaOf(shape)) / polygonAreaOf(convexHullOf(shape));
}

} // namespace swarmseg
