#pragma once

#include "core/engine/marks/area_mask.h"

#include <Eigen/Core>

namespace swarmseg {

/// A cubic Bézier curve, or a straight line if it has no handles.
struct CurveSegment {
    Eigen::Vector2f from;
    Eigen::Vector2f to;
    /// From each end to its control point.
    Eigen::Vector2f firstHandle = Eigen::Vector2f::Zero();
    Eigen::Vector2f lastHandle = Eigen::Vector2f::Zero();

    bool isLine() const { return firstHandle.isZero(0) && lastHandle.isZero(0); }
    CurveSegment reversed() const { return {to, from, lastHandle, firstHandle}; }
};

/// Fits smooth curves to borders that run along the sides of pixels.
///
/// Over its chord, a cubic with evenly spaced control points is a polynomial with two coefficients, so a
/// least squares fit takes one pass and no iteration. Where it strays too far, the border is split as by
/// Douglas and Peucker. Potrace's library is not used, since it fits whole rings and so cannot keep
/// neighbours together.
class CurveFitter {
public:
    /// `tolerance` is in pixels.
    explicit CurveFitter(float tolerance) : tolerance_(tolerance) {}

    /// `chain` has every corner on the way, one pixel apart. Its ends stay where they are, unless it
    /// `isLoop`; they are the same corner then. The result lasts until the next call.
    std::span<const CurveSegment> fit(std::span<const Corner> chain, bool isLoop);

private:
    void followExactly(std::span<const Corner> chain);
    void takePoints(std::span<const Corner> chain, bool isLoop);
    void smoothPoints(bool wrapsAround);
    void fitBetween(int first, int last);
    /// Adds one segment from the first to the last point, or else says at which point to split.
    std::optional<int> trySegment(int first, int last);
    void smoothJoint(CurveSegment& before, CurveSegment& after) const;

    float tolerance_;
    std::vector<Eigen::Vector2f> points_;
    std::vector<int> sharp_; ///< The points that stay as corners, the first and the last among them.
    std::vector<int> pending_;
    std::vector<CurveSegment> segments_;
};

} // namespace swarmseg
