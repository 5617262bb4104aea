#pragma once

#include "core/engine/kernels/vote.h"

#include <cmath>
#include <numeric>
#include <span>

namespace swarmseg {

/// The difference in colour from which the vote sees an edge: a few times what a label has within itself.
/// `colors[n - 1]` is the mean of label n.
template <typename Label>
int edgeTolerance(const Photo& photo, const Raster<Label>& labels, std::span<const Color> colors)
{
    constexpr int samples = 50'000;
    constexpr int noiseFloor = 12; // Even in a flat drawing, a smaller difference is no edge.
    constexpr int deviations = 4;
    const int step = static_cast<int>(std::sqrt(photo.countedPixels() / samples)) + 1;
    std::int64_t deviation = 0;
    std::int64_t count = 0;
    for (int y = 0; y < photo.height(); y += step) {
        for (int x = 0; x < photo.width(); x += step) {
            if (const Label label = labels.row(y)[x]) {
                const Color own = photo.colors().row(y)[x];
                deviation += std::inner_product(own.begin(), own.end(), colors[label - 1].begin(), 0,
                                                std::plus(), [](int a, int b) { return std::abs(a - b); });
                ++count;
            }
        }
    }
    return noiseFloor + static_cast<int>(deviations * deviation / std::max<std::int64_t>(count, 1));
}

/// A wide vote asks only some of the neighbours and leaves grain, so narrower ones follow it.
template <typename Label>
void smooth(const Photo& photo, Raster<Label>& labels, VoteRule rule, const std::stop_token& cancel)
{
    for (; rule.radius > 0; rule.radius = rule.radius > 3 ? rule.radius / 3 : 0) {
        labels = vote(photo, labels, rule, cancel);
    }
}

} // namespace swarmseg
