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
    : colors_(std::make_shared<Raster<Color>>(std::move(colors))), whiteLevel_(whiteLevel)
{
    const bool opaque = std::ranges::all_of(alpha.pixels(), [](std::uint8_t value) { return value == 255; });
    alpha_ = std::make_shared<Raster<std::uint8_t>>(opaque ? Raster<std::uint8_t>() : std::move(alpha));
    setCoverage(alpha_);
}

Photo Photo::within(Raster<std::uint8_t> mask) const
{
    std::ranges::transform(mask.pixels(), alpha_->pixels(), mask.pixels().begin(), std::ranges::min);
    Photo masked = *this;
    masked.setCoverage(mask.empty() ? alpha_ : std::make_shared<Raster<std::uint8_t>>(std::move(mask)));
    return masked;
}

Photo Photo::withMaskOf(const Photo& other) const
{
    return other.isMasked() && other.width() == width() && other.height() == height()
               ? within(thin(other.coverage(), 1))
               : *this;
}

Photo Photo::thinned(int step) const
{
    const Photo whole(thin(colors(), step), thin(alpha(), step), whiteLevel_);
    return isMasked() ? whole.within(thin(coverage(), step)) : whole;
}

void Photo::setCoverage(Plane coverage)
{
    coverage_ = std::move(coverage);
    countedPixels_ = coverage_->empty() ? std::ssize(colors_->pixels())
                                        : std::ranges::count_if(coverage_->pixels(), [](std::uint8_t value) {
                                              return value >= leastCountedAlpha;
                                          });
}

} // namespace swarmseg
