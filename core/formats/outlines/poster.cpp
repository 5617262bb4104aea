#include "core/formats/outlines/poster.h"

namespace swarmseg {

Color Poster::underlayColor() const
{
    ColorMixer mixer;
    for (const ShownClass& layer : layers) {
        mixer.add(layer.color, layer.size);
    }
    return mixer.mean();
}

std::int64_t Poster::underlayStroke() const
{
    constexpr int screenWidth = 1500; // So that it is still a pixel wide when the whole is on a screen.
    return std::int64_t{CurvePath::stepsPerPixel} * std::max(2, std::max(width, height) / screenWidth);
}

std::array<double, 2> Poster::sizeInInches() const
{
    constexpr double cssDpi = 96;
    return {width / (dpi ? dpi->across : cssDpi), height / (dpi ? dpi->down : cssDpi)};
}

} // namespace swarmseg
