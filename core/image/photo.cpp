#include "core/image/photo.h"

#include "core/base/errors.h"

#include <algorithm>
#include <tbb/parallel_for.h>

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

void Photo::requireSize(int otherWidth, int otherHeight) const
{
    const auto sizeText = [](int across, int down) {
        return std::to_string(across) + " x " + std::to_string(down);
    };
    if (otherWidth != width() || otherHeight != height()) {
        throw Refusal("it is " + sizeText(otherWidth, otherHeight) + ", but the photo is " +
                      sizeText(width(), height()));
    }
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

Photo Photo::halved() const
{
    Raster<Color> means((width() + 1) / 2, (height() + 1) / 2);
    Raster<std::uint8_t> counted =
        coverage().empty() ? Raster<std::uint8_t>() : Raster<std::uint8_t>(means.width(), means.height());
    tbb::parallel_for(0, means.height(), [&](int y) {
        const std::array rows{2 * y, std::min(2 * y + 1, height() - 1)};
        const std::array pixels{colors().row(rows[0]), colors().row(rows[1])};
        const bool allCount = counted.empty();
        Color* const out = means.row(y);
        for (int x = 0, last = width() - 1; 2 * x <= last; ++x) {
            std::array<int, 3> sums{};
            int count = 0;
            for (const int corner : {0, 1, 2, 3}) {
                const int column = std::min(2 * x + corner % 2, last);
                if (allCount || counts(column, rows[corner / 2])) {
                    std::ranges::transform(sums, pixels[corner / 2][column], sums.begin(), std::plus());
                    ++count;
                }
            }
            std::ranges::transform(sums, out[x].begin(), [&](int sum) {
                return count == 4 ? (sum + 2) / 4 : sum / std::max(count, 1);
            });
            if (!allCount) {
                counted.row(y)[x] = count > 0 ? 255 : 0;
            }
        }
    });
    return Photo(std::move(means), std::move(counted));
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
