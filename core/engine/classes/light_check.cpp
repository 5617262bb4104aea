#include "core/engine/classes/light_check.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/kernels/assign_points.h"
#include "core/engine/teaching/channels.h"

#include <Eigen/Core>
#include <numeric>

namespace swarmseg {
namespace {

/// The colours as points, one after another.
std::vector<float> pointsOfColors(const std::vector<Color>& colors, const FeatureSpace& space)
{
    Raster<Color> strip(static_cast<int>(colors.size()), 1);
    std::ranges::copy(colors, strip.row(0));
    const PhotoData data{Photo(std::move(strip))};
    std::vector<PixelPlace> places(colors.size());
    std::ranges::generate(places, [x = 0] mutable { return PixelPlace{x++, 0}; });
    return data.features(space)->describe(data.photo(), places);
}

/// `stops` has one for each channel.
std::vector<Color> exposedCentres(const FixedCentres& fixed, const Eigen::Array3f& stops)
{
    std::vector<Color> colors(fixed.centres.size());
    for (std::size_t index = 0; index < colors.size(); ++index) {
        std::ranges::transform(
            fixed.centres[index].color, stops, colors[index].begin(), [](float level, float own) {
                const float exposed = levelOfLog(logOfLevel(level) + own * logStop);
                return static_cast<std::uint8_t>(std::lround(std::clamp(exposed, 0.0F, 255.0F)));
            });
    }
    return colors;
}

/// Of the classes that are not left out.
Eigen::ArrayXd sharesBy(const Recipe& recipe, const Assignment& assignment)
{
    Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(std::ssize(recipe.classes));
    for (Eigen::Index index = 0; const RecipeClass& each : recipe.classes) {
        for (const int centre : each.style.leftOut ? std::vector<int>() : each.centres) {
            sizes[index] += static_cast<double>(std::ranges::count(assignment.labels, centre));
        }
        ++index;
    }
    return sizes / std::max(sizes.sum(), 1.0);
}

} // namespace

double shareMovedByLight(const Recipe& recipe, const Photo& photo)
{
    constexpr int sampleSize = 4000;

    constexpr double clearGain = 0.95; // Of the error. Less is chance.

    const auto* own = std::get_if<FixedCentres>(&recipe.settings.method);
    if (own == nullptr || own->isPalette || own->origin.features.kind == FeatureKind::Texture ||
        photo.bands() != nullptr) {
        return 0;
    }
    const FixedCentres fixed = own->withoutPosition();
    const FeatureSpace& space = fixed.origin.features;
    const std::vector<Color> sample = sampleColors(photo, sampleSize);
    const std::vector<float> coordinates = pointsOfColors(sample, space);
    const PointSet points(static_cast<int>(coordinates.size() / sample.size()), coordinates,
                          std::vector<double>(sample.size(), 1));
    const auto assignedAt = [&](const Eigen::Array3f& stops) {
        return assignPoints(points, pointsOfColors(exposedCentres(fixed, stops), space));
    };
    const auto errorOf = [](const Assignment& assignment) {
        return std::reduce(assignment.squaredDistances.begin(), assignment.squaredDistances.end(), 0.0);
    };
    Eigen::Array3f light = Eigen::Array3f::Zero();
    const Assignment asMade = assignedAt(light);
    double lowest = errorOf(asMade);
    const auto searchAlong = [&](const Eigen::Array3f& direction, int steps) {
        const Eigen::Array3f start = light;
        for (int step = -steps; step <= steps; ++step) {
            const Eigen::Array3f tried = start + direction * static_cast<float>(step);
            if (const double error = errorOf(assignedAt(tried)); error < lowest) {
                lowest = error;
                light = tried;
            }
        }
    };
    searchAlong(Eigen::Array3f::Constant(1.0F / 8), 16);
    searchAlong({1.0F / 16, 0, 0}, 4);
    searchAlong({0, 0, 1.0F / 16}, 4);
    return lowest < clearGain * errorOf(asMade)
               ? (sharesBy(recipe, assignedAt(light)) - sharesBy(recipe, asMade)).abs().maxCoeff()
               : 0;
}

} // namespace swarmseg
