#include "core/engine/features/pixel_features.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/kernels/color_kernels.h"

#include <algorithm>
#include <variant>

namespace swarmseg {

std::vector<float> PixelFeatures::emphasis() const
{
    std::vector<float> weights(dimensions_, 1);
    std::fill_n(weights.begin(), placeAxes, positionEmphasis_);
    return weights;
}

void PixelFeatures::describe(const Photo& photo, const Tile& tile) const
{
    photo.bands() != nullptr ? describeByPlaceAndBands(tile, *photo.bands(), space_, positionScale_)
                             : describeByPlaceAndColor(tile, space_, positionScale_);
}

std::vector<float> PixelFeatures::describe(const Photo& photo, std::span<const PixelPlace> places) const
{
    if (places.empty()) {
        return {};
    }
    std::vector<float> points(places.size() * dimensions_);
    for (std::size_t i = 0; i < places.size(); ++i) {
        points[i * dimensions_] = static_cast<float>(places[i].x) * positionScale_;
        points[i * dimensions_ + 1] = static_cast<float>(places[i].y) * positionScale_;
    }
    const MappedBands* mapped = photo.bands();
    if (mapped == nullptr) {
        convertColors(colorsAt(photo, places), space_, &points[placeAxes], axes);
        return points;
    }
    std::size_t axis = placeAxes;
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
    for (std::size_t first = placeAxes; bandCount == 1 && first < points.size(); first += dimensions_) {
        points[first + 1] = points[first + 2] = points[first];
    }
    convertLevels(points.subspan(placeAxes), space_, dimensions_);
}

std::vector<float> PixelFeatures::pointOf(const BandMapping& mapping, std::span<const double> values,
                                          double x, double y) const
{
    std::vector<float> point{static_cast<float>(x) * positionScale_, static_cast<float>(y) * positionScale_};
    for (const int band : mapping.clustered) {
        point.push_back(Leveller<double>(mapping.ranges.at(band))(values[band]));
    }
    point.resize(dimensions_);
    complete(point, mapping.clustered.size());
    return point;
}

PixelFeatures PixelFeatures::shrunk(int step) const
{
    return PixelFeatures(space_, positionScale_ * static_cast<float>(step), positionEmphasis_, dimensions_);
}

std::vector<float> PixelFeatures::pointOf(Color color, double x, double y) const
{
    std::vector<float> point{static_cast<float>(x) * positionScale_, static_cast<float>(y) * positionScale_,
                             0, 0, 0};
    convertColors({&color, 1}, space_, &point[placeAxes], axes);
    return point;
}

bool PixelFeatures::hasColor(std::span<const float> point, Color color) const
{
    // Another processor may have rounded the centres of a recipe otherwise.
    constexpr float rounding = 0.01F;
    const std::vector<float> exact = pointOf(color);
    return std::ranges::equal(point.subspan(placeAxes), std::span(exact).subspan(placeAxes),
                              [](float a, float b) { return std::abs(a - b) < rounding; });
}

double PixelFeatures::lightnessOf(std::span<const float> point) const
{
    const auto color = point.subspan(placeAxes);
    return space_ == ColorSpace::Rgb ? luminance(color[0], color[1], color[2]) : color[0];
}

void PixelFeatures::dropPlace(std::span<float> point)
{
    std::ranges::fill(point.first(placeAxes), 0);
}

} // namespace swarmseg
