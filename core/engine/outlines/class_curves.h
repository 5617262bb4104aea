#pragma once

#include "core/engine/outlines/speckle.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace swarmseg {

/// Closed curves, to be filled by the even-odd rule.
struct CurvePath {
    /// Coordinates are whole numbers of this part of a pixel, so that neighbours agree to the last digit.
    static constexpr int stepsPerPixel = 10;

    /// A move begins a curve. A cubic has three points, and the others one.
    enum class Verb : std::uint8_t { Move, Line, Cubic };
    using Point = std::array<std::int64_t, 2>;

    std::vector<Verb> verbs;
    std::vector<Point> points;

    /// Calls `work(verb, points)` for each verb.
    template <typename Work>
    void forEachStep(const Work& work) const
    {
        std::span<const Point> rest = points;
        for (const Verb verb : verbs) {
            const std::size_t count = verb == Verb::Cubic ? 3 : 1;
            work(verb, std::exchange(rest, rest.subspan(count)).first(count));
        }
    }
};

/// The outline of each class by its id, in parts that can be written in parallel. Class 0 has one too.
using ClassCurves = std::vector<std::vector<CurvePath>>;

/// Where two classes meet, both have the very same curve. It stays within about `tolerance` pixels of their
/// border; with 0, it follows the sides of the pixels.
ClassCurves curvesOf(const TraceableLabels& traceable, double tolerance, const std::stop_token& cancel);

} // namespace swarmseg
