#include "core/engine/image/bands.h"

#include <algorithm>
#include <array>
#include <limits>

namespace swarmseg {

int Bands::width() const
{
    return std::visit([](const auto& plane) { return plane.width(); }, planes.front());
}

int Bands::height() const
{
    return std::visit([](const auto& plane) { return plane.height(); }, planes.front());
}

std::string Bands::depth() const
{
    constexpr std::array depths{"8-bit",  "16-bit",        "signed 16-bit",
                                "32-bit", "signed 32-bit", "floating-point"};
    return depths[planes.front().index()];
}

double Bands::fullScale() const
{
    return std::visit(
        []<typename Sample>(const Raster<Sample>& /*plane*/) {
            return std::is_integral_v<Sample> ? static_cast<double>(std::numeric_limits<Sample>::max()) : 1.0;
        },
        planes.front());
}

std::string Bands::nameOf(int band) const
{
    constexpr std::array colors{"Red", "Green", "Blue"};
    if (band < std::ssize(names) && !names[band].empty()) {
        return names[band];
    }
    if (layout == Layout::Srgb && band < std::ssize(colors)) {
        return colors[band];
    }
    return count() == 1 ? "Grey" : numberedName(band);
}

double Bands::at(int band, int x, int y) const
{
    return std::visit([&](const auto& plane) { return static_cast<double>(plane.row(y)[x]); }, planes[band]);
}

void Bands::readRow(int band, int y, std::span<double> values) const
{
    std::visit([&](const auto& plane) { std::copy_n(plane.row(y), values.size(), values.begin()); },
               planes[band]);
}

} // namespace swarmseg
