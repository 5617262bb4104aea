#pragma once

#include "core/engine/image/photo.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

/// A corner between pixels: (0, 0) is the top left of the photo.
struct Corner {
    /// How far a corner may lie beyond the photo.
    static constexpr int maxOutside = 100'000;

    int x;
    int y;

    bool operator==(const Corner&) const = default;
};

using Polygon = std::vector<Corner>;

/// From two opposite corners.
inline Polygon rectangleOf(Corner first, Corner second)
{
    const auto [left, right] = std::minmax(first.x, second.x);
    const auto [top, bottom] = std::minmax(first.y, second.y);
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

/// The pixels of one area, within the box around it.
struct AreaMask {
    std::string name = {};
    bool excluded = false;
    int left = 0;
    int top = 0;
    Raster<std::uint8_t> inside = {}; ///< 255 or 0. Empty if the area lies beyond the photo.
};

/// The pixels of the photo that lie within the polygon. A rectangle has exactly its width times its height.
AreaMask maskOf(const Polygon& polygon, const Photo& photo);

AreaMask areaMaskOf(const Mask& pixels, const Photo& photo);

/// The photo with only those pixels counted that lie in some counted area, if there is one, and in no
/// excluded area.
Photo withinAreas(const Photo& photo, std::span<const AreaMask> areas);

/// Whether every pixel that counts in `inner` counts in `outer`.
bool covers(const Photo& outer, const Photo& inner);

} // namespace swarmseg
