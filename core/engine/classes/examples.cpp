#include "core/engine/classes/examples.h"

#include "core/engine/kernels/color_kernels.h"

#include <functional>
#include <numeric>

namespace swarmseg {
namespace {

std::array<float, 3> labOf(Color color)
{
    std::array<float, 3> lab{};
    convertColors({&color, 1}, ColorSpace::Lab, lab.data(), lab.size());
    return lab;
}

} // namespace

void Examples::add(ClassId id, std::span<const Color> colors)
{
    for (const Color color : colors) {
        examples_.emplace_back(id, labOf(color));
    }
}

Examples::Match Examples::nearestTo(Color color, std::optional<ClassId> only) const
{
    const std::array<float, 3> own = labOf(color);
    Match nearest;
    for (const auto& [id, lab] : examples_) {
        const double distance = std::inner_product(own.begin(), own.end(), lab.begin(), 0.0, std::plus(),
                                                   [](double a, double b) { return (a - b) * (a - b); });
        if (id == only.value_or(id) && distance < nearest.squaredDistance) {
            nearest = {id, distance};
        }
    }
    return nearest;
}

} // namespace swarmseg
