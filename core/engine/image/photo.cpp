#include "core/engine/image/photo.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/opencv_view.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

/// By hand, because `cv::resize` cannot round the size up while it keeps to whole steps.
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

/// Of every `stride`th pixel in each square of `step`, as far as it counts. No library leaves pixels out of a
/// resize.
template <typename Sample>
Raster<Sample> meansOfSquares(const Raster<Sample>& plane, const Photo& photo, int step, int stride)
{
    Raster<Sample> means((plane.width() + step - 1) / step, (plane.height() + step - 1) / step);
    tbb::parallel_for(0, means.height(), [&](int row) {
        for (int column = 0; column < means.width(); ++column) {
            double sum = 0;
            int count = 0;
            for (int y = row * step; y < std::min((row + 1) * step, plane.height()); y += stride) {
                for (int x = column * step; x < std::min((column + 1) * step, plane.width()); x += stride) {
                    sum += photo.counts(x, y) ? static_cast<double>(plane.row(y)[x]) : 0;
                    count += photo.counts(x, y) ? 1 : 0;
                }
            }
            const double mean = sum / std::max(count, 1);
            means.row(row)[column] =
                static_cast<Sample>(std::is_integral_v<Sample> ? std::round(mean) : mean);
        }
    });
    return means;
}

/// The means of squares of four pixels. An odd last row or column counts twice.
void halve(const cv::Mat& whole, cv::Mat halved)
{
    cv::Mat even = whole;
    if (whole.rows % 2 + whole.cols % 2 > 0) {
        cv::copyMakeBorder(whole, even, 0, whole.rows % 2, 0, whole.cols % 2,
                           cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    }
    cv::resize(even, halved, halved.size(), 0, 0, cv::INTER_AREA);
}

/// Likewise, of only those pixels that count. `counted` becomes 255 where any of the four does.
void halveCounted(const cv::Mat& colors, const cv::Mat& coverage, cv::Mat means, cv::Mat counted)
{
    // Every sample times four, so that the mean of four is their exact sum.
    const cv::Mat counts = coverage >= Photo::minimumCountedAlpha;
    cv::Mat samples;
    cv::Mat weights;
    colors.convertTo(samples, CV_16U, 4);
    samples.setTo(0, ~counts);
    counts.convertTo(weights, CV_16U, 4.0 / 255);
    const cv::Mat sums(means.size(), CV_16UC3);
    const cv::Mat numbers(means.size(), CV_16UC1);
    halve(samples, sums);
    halve(weights, numbers);
    cv::Mat divisors;
    cv::merge(std::vector<cv::Mat>(3, numbers), divisors);
    cv::divide(sums, divisors, means, 1, CV_8U);
    cv::compare(numbers, 0, counted, cv::CMP_GT);
}

} // namespace

Photo::Photo(Raster<Color> colors, Raster<std::uint8_t> alpha)
    : colors_(std::make_shared<Raster<Color>>(std::move(colors))), alpha_(planeOf(std::move(alpha)))
{
    setCoverage(alpha_);
}

Photo Photo::withSharedAlpha(Raster<Color> colors, Plane alpha)
{
    Photo photo(std::move(colors));
    photo.alpha_ = std::move(alpha);
    photo.setCoverage(photo.alpha_);
    return photo;
}

Photo::Plane Photo::planeOf(Raster<std::uint8_t> alpha)
{
    const bool opaque = std::ranges::all_of(alpha.pixels(), [](std::uint8_t value) { return value == 255; });
    return std::make_shared<Raster<std::uint8_t>>(opaque ? Raster<std::uint8_t>() : std::move(alpha));
}

Photo Photo::withBands(std::shared_ptr<const MappedBands> bands) const
{
    Photo photo = *this;
    photo.bands_ = std::move(bands);
    return photo;
}

Photo Photo::withFacts(std::shared_ptr<const ImageFacts> facts) const
{
    Photo photo = *this;
    photo.facts_ = std::move(facts);
    return photo;
}

std::shared_ptr<const MappedBands> Photo::shrunkBands(int step, int taps) const
{
    if (!bands_ || step == 1) {
        return bands_;
    }
    const int stride = std::max(1, step / taps);
    Bands shrunk{{}, bands_->bands->layout};
    for (const Bands::Plane& plane : bands_->bands->planes) {
        shrunk.planes.push_back(std::visit(
            [&](const auto& samples) { return Bands::Plane(meansOfSquares(samples, *this, step, stride)); },
            plane));
    }
    return std::make_shared<MappedBands>(
        MappedBands{std::make_shared<Bands>(std::move(shrunk)), bands_->mapping});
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

Photo Photo::thinned(int step) const
{
    const Photo whole = Photo(thin(colors(), step), thin(alpha(), step)).withBands(shrunkBands(step, 1));
    return isMasked() ? whole.within(thin(coverage(), step)) : whole;
}

Photo Photo::halved() const
{
    Raster<Color> means((width() + 1) / 2, (height() + 1) / 2);
    Raster<std::uint8_t> counted =
        coverage().empty() ? Raster<std::uint8_t>() : Raster<std::uint8_t>(means.width(), means.height());
    constexpr int bandHeight = 16;
    tbb::parallel_for(0, means.height(), bandHeight, [&](int top) {
        const cv::Range to(top, std::min(top + bandHeight, means.height()));
        const cv::Range from(2 * to.start, std::min(2 * to.end, height()));
        if (counted.empty()) {
            halve(asMat(colors()).rowRange(from), asMat(means).rowRange(to));
        } else {
            halveCounted(asMat(colors()).rowRange(from), asMat(coverage()).rowRange(from),
                         asMat(means).rowRange(to), asMat(counted).rowRange(to));
        }
    });
    return Photo(std::move(means), std::move(counted));
}

void Photo::setCoverage(Plane coverage)
{
    coverage_ = std::move(coverage);
    countedPixels_ = coverage_->empty() ? std::ssize(colors_->pixels())
                                        : std::ranges::count_if(coverage_->pixels(), [](std::uint8_t value) {
                                              return value >= minimumCountedAlpha;
                                          });
}

} // namespace swarmseg
