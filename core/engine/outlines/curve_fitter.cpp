#include "core/engine/outlines/curve_fitter.h"

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <numeric>
#include <ranges>

namespace swarmseg {
namespace {

Eigen::Vector2f pointOf(Corner corner)
{
    return {static_cast<float>(corner.x), static_cast<float>(corner.y)};
}

bool isLongLine(const CurveSegment& segment)
{
    constexpr float longLength = 16;
    return segment.isLine() && (segment.to - segment.from).norm() > longLength;
}

CurveSegment asCurve(const CurveSegment& segment)
{
    const Eigen::Vector2f third = (segment.to - segment.from) / 3;
    return segment.isLine() ? CurveSegment{segment.from, segment.to, third, -third} : segment;
}

/// With its first handle turned that way, and shortened until the curve moves by no more than about half the
/// tolerance. None if that takes too short a handle.
std::optional<CurveSegment> settingOffAlong(const Eigen::Vector2f& tangent, const CurveSegment& segment,
                                            float tolerance)
{
    if (isLongLine(segment)) {
        return segment;
    }
    CurveSegment turned = asCurve(segment);
    const Eigen::Vector2f handle = turned.firstHandle;
    const Eigen::Vector2f across = (segment.to - segment.from).unitOrthogonal();
    for (const float share : {1.0F, 0.7F, 0.45F}) {
        turned.firstHandle = share * handle.norm() * tangent;
        if (std::abs(across.dot(turned.firstHandle - handle)) < 1.3F * tolerance) {
            return turned;
        }
    }
    return std::nullopt;
}

} // namespace

std::span<const CurveSegment> CurveFitter::fit(std::span<const Corner> chain, bool isLoop)
{
    segments_.clear();
    constexpr std::size_t smallestRoundLoop = 9; // Rounding a few pixels would shrink them to nothing.
    if (tolerance_ == 0 || (chain.front() == chain.back() && chain.size() <= smallestRoundLoop)) {
        followExactly(chain);
        return segments_;
    }
    takePoints(chain, isLoop);
    const bool wrapsAround = isLoop && points_.front() != pointOf(chain.front());
    smoothPoints(wrapsAround);
    for (const auto [first, last] : sharp_ | std::views::pairwise) {
        const std::size_t start = segments_.size();
        fitBetween(first, last);
        for (std::size_t joint = start + 1; joint < segments_.size(); ++joint) {
            smoothJoint(segments_[joint - 1], segments_[joint]);
        }
    }
    if (wrapsAround) {
        smoothJoint(segments_.back(), segments_.front());
    }
    return segments_;
}

void CurveFitter::followExactly(std::span<const Corner> chain)
{
    Corner from = chain.front();
    for (std::size_t index = 1; index < chain.size(); ++index) {
        if (index + 1 == chain.size() || (chain[index + 1].x != from.x && chain[index + 1].y != from.y)) {
            segments_.push_back({pointOf(std::exchange(from, chain[index])), pointOf(chain[index])});
        }
    }
}

/// The middles of the pixels' sides lie closer to the true border than their corners do. But where two
/// straight stretches meet, the corner is real.
void CurveFitter::takePoints(std::span<const Corner> chain, bool isLoop)
{
    constexpr int straight = 4;
    const int steps = static_cast<int>(chain.size()) - 1;
    const auto isSharp = [&](int index) {
        if (steps < 2 * straight || (!isLoop && (index < straight || index + straight > steps))) {
            return !isLoop && index == 0;
        }
        const Corner at = chain[index];
        const Corner before = chain[index < straight ? index + steps - straight : index - straight];
        const Corner after = chain[index + straight > steps ? index + straight - steps : index + straight];
        return std::abs(before.x - after.x) == straight && std::abs(before.y - after.y) == straight &&
               (at == Corner{before.x, after.y} || at == Corner{after.x, before.y});
    };
    points_.clear();
    sharp_ = {0};
    for (int index = 0; index < steps; ++index) {
        if (isSharp(index)) {
            sharp_.insert(sharp_.end(), index > 0 ? 1 : 0, static_cast<int>(points_.size()));
            points_.push_back(pointOf(chain[index]));
        }
        points_.emplace_back((pointOf(chain[index]) + pointOf(chain[index + 1])) / 2);
    }
    sharp_.push_back(static_cast<int>(points_.size()));
    points_.push_back(isLoop ? Eigen::Vector2f(points_.front()) : pointOf(chain.back()));
}

void CurveFitter::smoothPoints(bool wrapsAround)
{
    const Eigen::Vector2f seam = (points_[points_.size() - 2] + 2 * points_.front() + points_[1]) / 4;
    for (const auto [first, last] : sharp_ | std::views::pairwise) {
        Eigen::Vector2f before = points_[first];
        for (int index = first + 1; index < last; ++index) {
            before = std::exchange(points_[index], (before + 2 * points_[index] + points_[index + 1]) / 4);
        }
    }
    if (wrapsAround) {
        points_.front() = points_.back() = seam;
    }
}

void CurveFitter::fitBetween(int first, int last)
{
    for (pending_ = {last}; !pending_.empty();) {
        if (const auto split = trySegment(first, pending_.back())) {
            pending_.push_back(*split);
        } else {
            first = pending_.back();
            pending_.pop_back();
        }
    }
}

std::optional<int> CurveFitter::trySegment(int first, int last)
{
    // Splitting near one end of a very long border, again and again, would take quadratic time.
    constexpr int longest = 4096;
    if (last - first > longest) {
        return std::midpoint(first, last);
    }
    const Eigen::Vector2f from = points_[first];
    const Eigen::Vector2f chord = points_[last] - from;
    const float length = std::max(chord.norm(), 1e-3F);
    const Eigen::Vector2f along = chord / length;
    const Eigen::Vector2f across(-along.y(), along.x());

    int furthest = first + 1;
    float greatest = 0;
    for (int index = first + 1; index < last; ++index) {
        const Eigen::Vector2f offset = points_[index] - from;
        const float distance = (offset - std::clamp(along.dot(offset), 0.0F, length) * along).squaredNorm();
        furthest = distance > greatest ? index : furthest;
        greatest = std::max(greatest, distance);
    }
    constexpr float steepest = 1.6; // The slope against the chord at which a segment may set off.
    if (last - first > 1 && std::sqrt(greatest) > 0.4F * length) {
        return furthest;
    }

    const auto basisAt = [&](const Eigen::Vector2f& offset) {
        const float share = std::clamp(along.dot(offset) / length, 0.0F, 1.0F);
        return Eigen::Vector2f(share * (1 - share) * (1 - share), share * share * (1 - share));
    };
    Eigen::Matrix2f normal = 1e-3F * Eigen::Matrix2f::Identity();
    Eigen::Vector2f moments = Eigen::Vector2f::Zero();
    for (int index = first + 1; index < last; ++index) {
        const Eigen::Vector2f basis = basisAt(points_[index] - from);
        normal += basis * basis.transpose();
        moments += basis * across.dot(points_[index] - from);
    }
    const Eigen::Vector2f rise =
        (normal.inverse() * moments).cwiseMax(-steepest * length).cwiseMin(steepest * length);
    for (int index = first + 1; index < last; ++index) {
        const Eigen::Vector2f offset = points_[index] - from;
        const float place = along.dot(offset);
        if (std::max({std::abs(across.dot(offset) - basisAt(offset).dot(rise)), -place, place - length}) >
            tolerance_) {
            return furthest;
        }
    }

    constexpr float flattest = 1.2; // That bulges by 0.15 pixels.
    segments_.push_back({from, points_[last]});
    if (rise.lpNorm<1>() > flattest) {
        segments_.back().firstHandle = (chord + rise[0] * across) / 3;
        segments_.back().lastHandle = (rise[1] * across - chord) / 3;
    }
    return std::nullopt;
}

/// Gives both the same tangent, unless they meet at a corner. A long line stays straight.
void CurveFitter::smoothJoint(CurveSegment& before, CurveSegment& after) const
{
    constexpr float sharpestCosine = 0.3;
    const CurveSegment back = before.reversed();
    const Eigen::Vector2f in = -asCurve(back).firstHandle;
    const Eigen::Vector2f out = asCurve(after).firstHandle;
    if ((isLongLine(before) && isLongLine(after)) || in.dot(out) <= sharpestCosine * in.norm() * out.norm()) {
        return;
    }
    const Eigen::Vector2f tangent =
        ((isLongLine(after) ? 0 : 1) * in + (isLongLine(before) ? 0 : 1) * out).normalized();
    const auto turnedBack = settingOffAlong(-tangent, back, tolerance_);
    const auto turnedAfter = settingOffAlong(tangent, after, tolerance_);
    if (turnedBack && turnedAfter) {
        before = turnedBack->reversed();
        after = *turnedAfter;
    }
}

} // namespace swarmseg
