#include "core/image/photo.h"

#include <algorithm>

namespace swarmseg {
namespace {

template <typename Pixel>
Raster<Pixel> thin(const Raster<Pixel>& source, int step)
{
    Raster<Pixel> result((source.width() + step - 1) / step, (source.height() + step - 1) / step);
    for (int y = 0; y < result.height(); ++y) {
        const Pixel* from = source.row(y * step);
        for (int x = 0; x < result.width(); ++x, from += step) {
            result.row(y)[x] = *from;
        }
    }
    return result;
}

} // namespace

Photo::Photo(Raster<Color> colors, Raster<std::uint8_t> alpha, std::optional<int> whiteLevel)
    : colors_(std::move(colors)), countedPixels_(std::ssize(colors_.pixels())), whiteLevel_(whiteLevel)
{
    if (std::ranges::any_of(alpha.pixels(), [](std::uint8_t value) { return value != 255; })) {
        alpha_ = std::move(alpha);
        countedPixels_ = std::ranges::count_if(alpha_.pixels(),
                                               [](std::uint8_t value) { return value >= leastCountedAlpha; });
    }
}

Photo Photo::thinned(int step) const
{
    return Photo(thin(colors_, step), thin(alpha_, step), whiteLevel_);
}

} // namespace swarmseg
