#include "core/engine/classes/contrasting_colors.h"

#include "core/engine/metrics/assignment_problem.h"

#include <Eigen/Core>

#include <algorithm>

namespace swarmseg {
namespace {

/// Mostly a matter of hue, since a dull blue is still blue.
double unlikeness(Color first, Color second)
{
    const auto hueOf = [](Color color) {
        constexpr double greyness = 12; // A colour this close to grey has only half a say.
        const Eigen::Vector2d chroma(color[0] - (color[1] + color[2]) / 2.0,
                                     std::sqrt(0.75) * (color[1] - color[2]));
        return Eigen::Vector2d(chroma / (chroma.norm() + greyness));
    };
    constexpr double weightOfLightness = 0.5;
    const double lighter = std::sqrt(luminance(first)) - std::sqrt(luminance(second));
    return (hueOf(first) - hueOf(second)).squaredNorm() + weightOfLightness * lighter * lighter;
}

} // namespace

std::vector<Color> contrastingColors(const Legend& legend)
{
    std::vector<Color> colors = distinctColors(legend.classes.empty() ? 0 : legend.classes.back().id);
    if (std::ssize(legend.classes) <= namedDistinctColors) {
        const std::vector<Color> choices = distinctColors(namedDistinctColors);
        std::vector costs(choices.size(), std::vector<double>(choices.size()));
        for (std::size_t index = 0; index < legend.classes.size(); ++index) {
            std::ranges::transform(choices, costs[index].begin(), [&](Color choice) {
                return unlikeness(legend.classes[index].color, choice);
            });
        }
        const std::vector<std::size_t> chosen = cheapestAssignment(costs);
        for (std::size_t index = 0; index < legend.classes.size(); ++index) {
            colors[legend.classes[index].id - 1] = choices[chosen[index]];
        }
    }
    return colors;
}

} // namespace swarmseg
