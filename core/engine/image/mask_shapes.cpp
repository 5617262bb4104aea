#include "core/engine/image/mask_shapes.h"

#include "core/engine/image/shapes.h"

#include <cmath>

namespace swarmseg {
namespace {

/// Calls `work(i, j)` wherever `first[i]` and `second[j]` share a column.
template <typename Work>
void forEachOverlap(std::span<const Interval> first, std::span<const Interval> second, const Work& work)
{
    for (std::size_t i = 0, j = 0; i < first.size() && j < second.size();) {
        if (first[i].begin < second[j].end && second[j].begin < first[i].end) {
            work(i, j);
        }
        ++(first[i].end < second[j].end ? i : j);
    }
}

} // namespace

Mask dilated(const Mask& mask, int radius)
{
    std::vector<int> reach(radius + 1); // Sideways, at each distance in rows.
    for (int dy = 0; dy <= radius; ++dy) {
        reach[dy] = static_cast<int>(std::sqrt(radius * radius + radius / 2 - dy * dy));
    }
    return {{mask.rows().begin - radius, mask.rows().end + radius}, [&](int y, Mask::Row& row) {
                for (int dy = -radius; dy <= radius; ++dy) {
                    for (const Interval run : mask.row(y + dy)) {
                        row.push_back({run.begin - reach[std::abs(dy)], run.end + reach[std::abs(dy)]});
                    }
                }
                std::ranges::sort(row, {}, &Interval::begin);
            }};
}

Mask grown(const Mask& mask, int distance, const Mask& room)
{
    if (distance == 0) {
        return mask;
    }
    return distance > 0 ? dilated(mask, distance) & room : mask - dilated(room - mask, -distance);
}

std::int64_t perimeterOf(const Mask& mask)
{
    std::int64_t sides = 2 * mask.size();
    for (int y = mask.rows().begin; y < mask.rows().end; ++y) {
        const auto own = mask.row(y);
        const auto above = mask.row(y - 1);
        sides += 2 * std::ssize(own);
        forEachOverlap(own, above, [&](std::size_t i, std::size_t j) {
            sides -= std::int64_t{2} *
                     (std::min(own[i].end, above[j].end) - std::max(own[i].begin, above[j].begin));
        });
    }
    return sides;
}

float distanceTo(const Mask& mask, int x, int y, float limit)
{
    double nearest = limit * limit;
    for (int dy = 0; 1.0 * dy * dy < nearest; ++dy) {
        for (const int row : {y - dy, y + dy}) {
            for (const Interval run : mask.row(row)) {
                const double dx = x - std::clamp(x, run.begin, run.end - 1);
                nearest = std::min(nearest, dx * dx + 1.0 * dy * dy);
            }
        }
    }
    return static_cast<float>(std::sqrt(nearest));
}

Components::Components(Mask mask) : mask_(std::move(mask)), rowStarts_{0}
{
    const auto [top, bottom] = mask_.rows();
    for (int y = top; y < bottom; ++y) {
        rowStarts_.push_back(rowStarts_.back() + mask_.row(y).size());
    }
    RunComponents components(runsOf(mask_), Connectivity::Sides);
    ofRun_ = std::move(components.ofRun);
    count_ = components.count;
}

std::span<const int> Components::ofRow(int y) const
{
    const std::size_t length = mask_.row(y).size();
    return std::span(ofRun_).subspan(length > 0 ? rowStarts_[y - mask_.rows().begin] : 0, length);
}

Mask Components::touching(const Mask& other) const
{
    std::vector<bool> touched(count_);
    for (int y = other.rows().begin; y < other.rows().end; ++y) {
        forEachOverlap(mask_.row(y), other.row(y),
                       [&](std::size_t run, std::size_t /*theirs*/) { touched[ofRow(y)[run]] = true; });
    }
    return {mask_.rows(), [&](int y, Mask::Row& row) {
                const auto runs = mask_.row(y);
                for (std::size_t run = 0; run < runs.size(); ++run) {
                    if (touched[ofRow(y)[run]]) {
                        row.push_back(runs[run]);
                    }
                }
            }};
}

} // namespace swarmseg
