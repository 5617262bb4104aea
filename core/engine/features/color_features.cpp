#include "core/engine/features/color_features.h"

#include "core/engine/kernels/color_kernels.h"

#include <algorithm>

namespace swarmseg {

std::vector<float> ColorFeatures::emphasis() const
{
    return {positionEmphasis_, positionEmphasis_, 1, 1, 1};
}

void ColorFeatures::describe(const Photo& /*photo*/, const Tile& tile) const
{
    describeByPlaceAndColor(tile, space_, positionScale_);
}

std::vector<float> ColorFeatures::describe(const Photo& photo, std::span<const PixelPlace> places) const
{
    if (places.empty()) {
        return {};
    }
    std::vector<float> points(places.size() * axes);
    std::vector<Color> colors(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        points[i * axes] = static_cast<float>(places[i].x) * positionScale_;
        points[i * axes + 1] = static_cast<float>(places[i].y) * positionScale_;
        colors[i] = photo.colors().row(places[i].y)[places[i].x];
    }
    convertColors(colors, space_, &points[placeAxes], axes);
    return points;
}

ColorFeatures ColorFeatures::shrunk(int step) const
{
    return ColorFeatures(space_, positionScale_ * static_cast<float>(step), positionEmphasis_);
}

std::vector<float> ColorFeatures::pointOf(Color color, double x, double y) const
{
    std::vector<float> point{static_cast<float>(x) * positionScale_, static_cast<float>(y) * positionScale_,
                             0, 0, 0};
    convertColors({&color, 1}, space_, &point[placeAxes], axes);
    return point;
}

bool ColorFeatures::hasColor(std::span<const float> point, Color color) const
{
    // Another processor may have rounded the centres of a recipe otherwise.
    constexpr float rounding = 0.01F;
    const std::vector<float> exact = pointOf(color);
    return std::ranges::equal(point.subspan(placeAxes), std::span(exact).subspan(placeAxes),
                              [](float a, float b) { return std::abs(a - b) < rounding; });
}

double ColorFeatures::lightnessOf(std::span<const float> point) const
{
    const auto color = point.subspan(placeAxes);
    return space_ == ColorSpace::Rgb ? luminance(color[0], color[1], color[2]) : color[0];
}

void ColorFeatures::dropPlace(std::span<float> point)
{
    std::ranges::fill(point.first(placeAxes), 0);
}

} // namespace swarmseg
