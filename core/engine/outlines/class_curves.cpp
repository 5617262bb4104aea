#include "core/engine/outlines/class_curves.h"

#include "core/engine/base/errors.h"
#include "core/engine/outlines/curve_fitter.h"
#include "core/engine/outlines/rings.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Cuts rings at the junctions, where three or four borders meet, and fits each chain between two. A chain is
/// always fitted in the same direction, so the classes on its two sides get the same curve without sharing
/// any state.
class RingSmoother {
public:
    RingSmoother(const PieceMap& labels, float tolerance) : labels_(labels), fitter_(tolerance) {}

    void add(const Polygon& ring, CurvePath& path)
    {
        walk(ring);
        const bool isLoop = junctions_.empty();
        const std::ptrdiff_t start =
            isLoop ? std::ranges::min_element(steps_, {}, orderOf) - steps_.begin() : junctions_.front();
        std::ranges::rotate(steps_, steps_.begin() + start);
        junctions_.resize(std::max<std::size_t>(junctions_.size(), 1), start);
        junctions_.push_back(start + std::ssize(steps_));
        steps_.push_back(steps_.front());

        isBegun_ = false;
        for (const auto [from, to] : junctions_ | std::views::pairwise) {
            addChain(std::span(steps_).subspan(from - start, to - from + 1), isLoop, path);
        }
    }

private:
    static std::pair<int, int> orderOf(Corner corner) { return {corner.y, corner.x}; }

    int labelAt(int x, int y) const
    {
        return x < 0 || y < 0 || x >= labels_.width() || y >= labels_.height() ? -1 : labels_.row(y)[x];
    }

    bool isJunction(Corner at) const
    {
        const std::array around{labelAt(at.x - 1, at.y - 1), labelAt(at.x, at.y - 1), labelAt(at.x, at.y),
                                labelAt(at.x - 1, at.y)};
        const int borders = (around[0] != around[1] ? 1 : 0) + (around[1] != around[2] ? 1 : 0) +
                            (around[2] != around[3] ? 1 : 0) + (around[3] != around[0] ? 1 : 0);
        return borders > 2 ||
               ((at.x == 0 || at.x == labels_.width()) && (at.y == 0 || at.y == labels_.height()));
    }

    void walk(const Polygon& ring)
    {
        steps_.clear();
        junctions_.clear();
        forEachStep(ring, [&](Corner at, Corner /*way*/) {
            if (isJunction(at)) {
                junctions_.push_back(std::ssize(steps_));
            }
            steps_.push_back(at);
        });
    }

    void addChain(std::span<const Corner> chain, bool isLoop, CurvePath& path)
    {
        if (std::pair(orderOf(chain.front()), orderOf(chain[1])) <
            std::pair(orderOf(chain.back()), orderOf(chain[chain.size() - 2]))) {
            for (const CurveSegment& segment : fitter_.fit(chain, isLoop)) {
                addSegment(segment, path);
            }
            return;
        }
        backward_.assign(chain.rbegin(), chain.rend());
        for (const CurveSegment& segment : fitter_.fit(backward_, isLoop) | std::views::reverse) {
            addSegment(segment.reversed(), path);
        }
    }

    void addSegment(const CurveSegment& segment, CurvePath& path)
    {
        const auto addPoint = [&](const Eigen::Vector2f& point) {
            const Eigen::Vector2d steps = point.cast<double>() * CurvePath::stepsPerPixel;
            path.points.push_back({std::llrint(steps.x()), std::llrint(steps.y())});
        };
        if (!std::exchange(isBegun_, true)) {
            path.verbs.push_back(CurvePath::Verb::Move);
            addPoint(segment.from);
        }
        path.verbs.push_back(segment.isLine() ? CurvePath::Verb::Line : CurvePath::Verb::Cubic);
        if (!segment.isLine()) {
            addPoint(segment.from + segment.firstHandle);
            addPoint(segment.to + segment.lastHandle);
        }
        addPoint(segment.to);
    }

    const PieceMap& labels_;
    CurveFitter fitter_;
    Polygon steps_;
    Polygon backward_;
    std::vector<std::ptrdiff_t> junctions_;
    bool isBegun_ = false;
};

} // namespace

ClassCurves curvesOf(const TraceableLabels& traceable, double tolerance, const std::stop_token& cancel)
{
    constexpr std::size_t ringsInPart = 64;
    const auto allowed =
        static_cast<float>(traceable.grain > 1 ? std::max(tolerance, 0.8 * traceable.grain) : tolerance);
    const auto runs = runsOfClasses(traceable.classes());
    ClassCurves curves(runs.size());
    tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t id) {
        const std::vector<Polygon> rings = ringsOf(runs[id]);
        const auto parts = rings | std::views::chunk(ringsInPart);
        curves[id].resize(parts.size());
        tbb::parallel_for(std::ptrdiff_t{0}, std::ssize(parts), [&](std::ptrdiff_t part) {
            throwIfCancelled(cancel);
            RingSmoother smoother(*traceable.labels, allowed);
            for (const Polygon& ring : parts[part]) {
                smoother.add(ring, curves[id][part]);
            }
        });
    });
    return curves;
}

} // namespace swarmseg
