#include "core/engine/features/pixel_features.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/kernels/color_kernels.h"

#include <algorithm>
#include <variant>

namespace swarmseg {

std::size_t PixelFeatures::dimensionsOf(const Photo& photo)
{
    return std::max(axes,
                    Placing::axes + (photo.bands() != nullptr ? photo.bands()->mapping.clustered.size() : 0));
}

void PixelFeatures::describe(const Photo& photo, const Tile& tile) const
{
    photo.bands() != nullptr ? describeByPlaceAndBands(tile, *photo.bands(), space_, placing_.scale)
                             : describeByPlaceAndColor(tile, space_, placing_.scale);
}

std::vector<float> PixelFeatures::describe(const Photo& photo, std::span<const PixelPlace> places) const
{
    if (places.empty()) {
        return {};
    }
    std::vector<float> points = placing_.pointsAt(places, dimensions_);
    const MappedBands* mapped = photo.bands();
    if (mapped == nullptr) {
        convertColors(colorsAt(photo, places), space_, &points[Placing::axes], axes);
        return points;
    }
    std::size_t axis = Placing::axes;
    for (const int band : mapped->mapping.clustered) {
        std::visit(
            [&]<typename Sample>(const Raster<Sample>& plane) {
                const Leveller<Sample> level(mapped->mapping.ranges.at(band));
                for (std::size_t i = 0; i < places.size(); ++i) {
                    points[i * dimensions_ + axis] = level(plane.row(places[i].y)[places[i].x]);
                }
            },
            mapped->bands->planes[band]);
        ++axis;
    }
    complete(points, mapped->mapping.clustered.size());
    return points;
}

void PixelFeatures::complete(std::span<float> points, std::size_t bandCount) const
{
    for (std::size_t first = Placing::axes; bandCount == 1 && first < points.size(); first += dimensions_) {
        points[first + 1] = points[first + 2] = points[first];
    }
    convertLevels(points.subspan(Placing::axes), space_, dimensions_);
}

std::vector<float> PixelFeatures::pointOf(const BandMapping& mapping, std::span<const double> values,
                                          double x, double y) const
{
    std::vector<float> point{static_cast<float>(x) * placing_.scale, static_cast<float>(y) * placing_.scale};
    for (const int band : mapping.clustered) {
        point.push_back(Leveller<double>(mapping.ranges.at(band))(values[band]));
    }
    point.resize(dimensions_);
    complete(point, mapping.clustered.size());
    return point;
}

std::vector<float> PixelFeatures::pointOf(Color color, double x, double y) const
{
    std::vector<float> point{static_cast<float>(x) * placing_.scale, static_cast<float>(y) * placing_.scale,
                             0, 0, 0};
    convertColors({&color, 1}, space_, &point[Placing::axes], axes);
    return point;
}

bool PixelFeatures::hasColor(std::span<const float> point, Color color) const
{
    // Another processor may have rounded the centres of a recipe otherwise.
    constexpr float rounding = 0.01F;
    const std::vector<float> exact = pointOf(color);
    return std::ranges::equal(point.subspan(Placing::axes), std::span(exact).subspan(Placing::axes),
                              [](float a, float b) { return std::abs(a - b) < rounding; });
}

double PixelFeatures::lightnessOf(std::span<const float> point) const
{
    const auto color = point.subspan(Placing::axes);
    return space_ == ColorSpace::Rgb ? luminance(color[0], color[1], color[2]) : color[0];
}

void PixelFeatures::dropPlace(std::span<float> point)
{
    std::ranges::fill(point.first(Placing::axes), 0);
}

} // namespace swarmseg
