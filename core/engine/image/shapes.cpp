#include "core/engine/image/shapes.h"

#include "core/engine/base/disjoint_sets.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tbb/parallel_for.h>

namespace swarmseg {

void extendShape(std::vector<PixelRun>& runs, PixelRun run)
{
    if (!runs.empty() && runs.back().y == run.y && run.begin <= runs.back().end) {
        runs.back().end = std::max(runs.back().end, run.end);
    } else if (run.begin < run.end) {
        runs.push_back(run);
    }
}

std::int64_t areaOf(Shape shape)
{
    return std::ranges::fold_left(shape | std::views::transform(&PixelRun::length), std::int64_t{0},
                                  std::plus());
}

Box boxOf(Shape shape)
{
    const int left = std::ranges::min(shape, {}, &PixelRun::begin).begin;
    const int right = std::ranges::max(shape, {}, &PixelRun::end).end;
    return {left, shape.front().y, right - left, shape.back().y + 1 - shape.front().y};
}

std::vector<PixelRun> unionOf(Shape first, Shape second)
{
    std::vector<PixelRun> both;
    both.reserve(first.size() + second.size());
    while (!first.empty() || !second.empty()) {
        Shape& next = second.empty() || (!first.empty() && first.front() < second.front()) ? first : second;
        extendShape(both, std::exchange(next, next.subspan(1)).front());
    }
    return both;
}

std::vector<PixelRun> runsOf(const Mask& mask)
{
    std::vector<PixelRun> runs;
    for (int y = mask.rows().begin; y < mask.rows().end; ++y) {
        for (const Interval run : mask.row(y)) {
            runs.push_back({y, run.begin, run.end});
        }
    }
    return runs;
}

Mask maskOf(Shape shape)
{
    if (shape.empty()) {
        return {};
    }
    return {{shape.front().y, shape.back().y + 1}, [&](int y, Mask::Row& row) {
                for (; !shape.empty() && shape.front().y == y; shape = shape.subspan(1)) {
                    row.push_back({shape.front().begin, shape.front().end});
                }
            }};
}

std::vector<std::vector<PixelRun>> runsOfClasses(const ClassMap& classes)
{
    constexpr int bandHeight = 64;
    const int height = classes.height();
    std::vector<std::vector<std::pair<PixelRun, ClassId>>> bands((height + bandHeight - 1) / bandHeight);
    tbb::parallel_for(0, height, bandHeight, [&](int top) {
        std::vector<ClassId> row(classes.width());
        auto& band = bands[top / bandHeight];
        for (int y = top; y < std::min(top + bandHeight, height); ++y) {
            classes.readRow(y, row);
            for (int begin = 0, end = 0; begin < std::ssize(row); begin = end) {
                while (end < std::ssize(row) && row[end] == row[begin]) {
                    ++end;
                }
                band.emplace_back(PixelRun{y, begin, end}, row[begin]);
            }
        }
    });
    std::vector<std::vector<PixelRun>> byClass(classes.classCount() + 1);
    for (const auto& [run, id] : bands | std::views::join) {
        byClass[id].push_back(run);
    }
    return byClass;
}

Shapes::Shapes(Shape runs, std::span<const int> shapeOfRun, int count)
    : runs_(runs.size()), starts_(count + 1)
{
    for (const int shape : shapeOfRun) {
        ++starts_[shape + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::size_t> next = starts_;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        runs_[next[shapeOfRun[run]]++] = runs[run];
    }
}

void Shapes::add(Shape shape)
{
    runs_.insert(runs_.end(), shape.begin(), shape.end());
    starts_.push_back(runs_.size());
}

Shapes Shapes::inReadingOrder() const
{
    std::vector<std::pair<PixelRun, std::size_t>> order(size());
    for (std::size_t index = 0; index < size(); ++index) {
        order[index] = {runs_[starts_[index]], index};
    }
    std::ranges::sort(order);
    Shapes sorted;
    sorted.runs_.reserve(runs_.size());
    for (const std::size_t index : order | std::views::values) {
        sorted.add((*this)[index]);
    }
    return sorted;
}

RunComponents::RunComponents(Shape shape, Connectivity connectivity)
{
    const int reach = connectivity == Connectivity::Corners ? 1 : 0;
    const auto runCount = static_cast<DisjointSets::Index>(shape.size());
    DisjointSets sets(runCount);
    for (DisjointSets::Index own = 0, above = 0; own < runCount; ++own) {
        const PixelRun run = shape[own];
        sets.start(own, 1);
        while (std::pair(shape[above].y, shape[above].end + reach) <= std::pair(run.y - 1, run.begin)) {
            ++above;
        }
        for (auto other = above; shape[other].y < run.y && shape[other].begin < run.end + reach; ++other) {
            sets.unite(sets.find(other), sets.find(own));
        }
    }
    ofRun.reserve(runCount);
    for (DisjointSets::Index run = 0; run < runCount; ++run) {
        const DisjointSets::Index root = sets.find(run);
        ofRun.push_back(root == run ? count++ : ofRun[root]);
    }
}

Shapes componentsOf(Shape shape, Connectivity connectivity)
{
    const RunComponents components(shape, connectivity);
    return {shape, components.ofRun, components.count};
}

bool mayHaveHoles(Shape shape)
{
    return std::ranges::adjacent_find(shape, {}, &PixelRun::y) != shape.end();
}

Shapes holesOf(Shape shape)
{
    if (!mayHaveHoles(shape)) {
        return {};
    }
    // With a margin all around, the first component of the rest is the outside.
    const Box box = boxOf(shape);
    std::vector<PixelRun> rest;
    for (int y = box.top - 1; y <= box.top + box.height; ++y) {
        int begin = box.left - 1;
        for (; !shape.empty() && shape.front().y == y; shape = shape.subspan(1)) {
            rest.push_back({y, std::exchange(begin, shape.front().end), shape.front().begin});
        }
        rest.push_back({y, begin, box.left + box.width + 1});
    }
    const Shapes components = componentsOf(rest, Connectivity::Sides);
    Shapes holes;
    for (const Shape hole : components.all() | std::views::drop(1)) {
        holes.add(hole);
    }
    return holes;
}

std::vector<PixelRun> withHolesFilled(Shape shape, const std::function<bool(Shape hole)>& isFilled)
{
    const Shapes holes = holesOf(shape);
    std::vector<PixelRun> filling;
    for (const Shape hole : holes.all()) {
        if (isFilled(hole)) {
            filling.append_range(hole);
        }
    }
    std::ranges::sort(filling);
    return unionOf(shape, filling);
}

} // namespace swarmseg
