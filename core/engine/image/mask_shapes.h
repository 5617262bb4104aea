#pragma once

#include "core/engine/image/mask.h"

namespace swarmseg {

/// With every pixel within that distance of it.
Mask dilated(const Mask& mask, int radius);
/// Dilated, or eroded if `distance` is negative, but never beyond `room`. Nothing is lost along the edge of
/// that.
Mask grown(const Mask& mask, int distance, const Mask& room);
/// How many sides of its pixels face outward.
std::int64_t perimeterOf(const Mask& mask);
/// From a pixel to the nearest of the mask, but at most `limit`.
float distanceTo(const Mask& mask, int x, int y, float limit);

/// The connected components of a mask. Pixels that touch only at a corner are not connected.
class Components {
public:
    explicit Components(Mask mask);

    const Mask& whole() const { return mask_; }
    int count() const { return count_; }
    /// For each run of that row, its component, from 0.
    std::span<const int> ofRow(int y) const;
    /// Those that share a pixel with `other`.
    Mask touching(const Mask& other) const;

private:
    Mask mask_;
    std::vector<std::size_t> rowStarts_;
    std::vector<int> ofRun_;
    int count_ = 0;
};

} // namespace swarmseg
