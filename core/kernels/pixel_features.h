#pragma once

#include "core/image/color.h"

#include <algorithm>
#include <span>
#include <type_traits>

namespace swarmseg {

/// A pixel as a point: x and y, both scaled, then three colour coordinates.
constexpr std::size_t pixelDimensions = 5;
using PixelDimensions = std::integral_constant<std::size_t, pixelDimensions>;
using PixelPoint = std::array<float, pixelDimensions>;

/// How the pixels of one photo become points.
struct PixelFeatures {
    ColorSpace colorSpace = ColorSpace::Rgb;
    float positionScale = 0;

    float position(int coordinate) const { return static_cast<float>(coordinate) * positionScale; }
};

/// Replaces the sRGB channels that `points` hold as their colour with coordinates in `space`.
void convertColors(std::span<PixelPoint> points, ColorSpace space);

/// At the origin.
inline PixelPoint pointOf(Color color, ColorSpace space)
{
    PixelPoint point{};
    std::ranges::copy(color, point.begin() + 2);
    convertColors({&point, 1}, space);
    return point;
}

/// Of a point in RGB.
inline Color srgbOf(const PixelPoint& point)
{
    return {static_cast<std::uint8_t>(point[2]), static_cast<std::uint8_t>(point[3]),
            static_cast<std::uint8_t>(point[4])};
}

} // namespace swarmseg
