#include "core/engine/image/band_ranges.h"

#include "core/engine/image/photo.h"

#include <algorithm>
#include <limits>
#include <tbb/parallel_reduce.h>
#include <variant>

namespace swarmseg {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr ValueRange noValues{endless, -endless};

ValueRange joined(ValueRange first, ValueRange second)
{
    return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

struct Extremes {
    ValueRange all = noValues;
    /// Of the values that a neighbour reaches too. A hot or dead pixel stands alone, but the smallest object
    /// does not.
    ValueRange shared = noValues;
};

template <typename Sample>
Extremes extremesOfRow(const Sample* row, const Sample* below, int width)
{
    Sample low = row[width - 1];
    Sample high = low;
    Sample sharedLow = std::numeric_limits<Sample>::max();
    Sample sharedHigh = std::numeric_limits<Sample>::lowest();
    for (int x = 0; x + 1 < width; ++x) {
        low = std::min(low, row[x]);
        high = std::max(high, row[x]);
        sharedLow = std::min(sharedLow, std::max(row[x], std::min(row[x + 1], below[x])));
        sharedHigh = std::max(sharedHigh, std::min(row[x], std::max(row[x + 1], below[x])));
    }
    const auto rangeOf = [](double from, double to) { return ValueRange{from, to}; };
    return {rangeOf(low, high), width > 1 ? rangeOf(sharedLow, sharedHigh) : noValues};
}

bool countsAt(const Raster<std::uint8_t>& alpha, int x, int y)
{
    return alpha.empty() || alpha.row(y)[x] >= Photo::minimumCountedAlpha;
}

Extremes widened(const Extremes& a, const Extremes& b)
{
    return {joined(a.all, b.all), joined(a.shared, b.shared)};
}

/// Run by run of pixels that count.
template <typename Sample>
Extremes countedExtremesOfRow(const Raster<Sample>& plane, const Raster<std::uint8_t>& alpha, int y)
{
    Extremes found;
    const int other = y + 1 < plane.height() ? y + 1 : std::max(y - 1, 0);
    for (int x = 0; x < plane.width(); ++x) {
        const int first = x;
        const bool hasNeighbour = countsAt(alpha, x, other);
        x = alpha.empty() ? plane.width() : x;
        while (x < plane.width() && countsAt(alpha, x, y) && countsAt(alpha, x, other) == hasNeighbour) {
            ++x;
        }
        if (x > first) {
            const Sample* own = plane.row(y) + first;
            found = widened(found,
                            extremesOfRow(own, hasNeighbour ? plane.row(other) + first : own + 1, x - first));
            --x;
        }
    }
    return found;
}

template <typename Sample>
ValueRange extentOf(const Raster<Sample>& plane, const Raster<std::uint8_t>& alpha)
{
    const auto addRows = [&](const tbb::blocked_range<int>& rows, Extremes found) {
        for (int y = rows.begin(); y < rows.end(); ++y) {
            found = widened(found, countedExtremesOfRow(plane, alpha, y));
        }
        return found;
    };
    const Extremes found =
        tbb::parallel_reduce(tbb::blocked_range(0, plane.height()), Extremes(), addRows, widened);
    return found.shared.span() > 0 ? found.shared : found.all;
}

/// The median difference between neighbours, which is about the standard deviation of the noise.
double noiseOf(const Bands& bands, int band, const Raster<std::uint8_t>& alpha)
{
    constexpr int gridSide = 64;
    std::vector<double> differences;
    for (int y = 0; y < bands.height(); y += bands.height() / gridSide + 1) {
        for (int x = 1; x < bands.width(); x += bands.width() / gridSide + 1) {
            if (countsAt(alpha, x - 1, y) && countsAt(alpha, x, y)) {
                differences.push_back(std::abs(bands.at(band, x, y) - bands.at(band, x - 1, y)));
            }
        }
    }
    const auto middle = differences.begin() + std::ssize(differences) / 2;
    std::ranges::nth_element(differences, middle);
    return differences.empty() ? 0 : *middle;
}

/// From 0 to the white of 8, 10, 12, 14 or 16 bits, or to 1, if the values fill a fair part of that.
ValueRange asPhotoOrStretched(ValueRange extent, const Bands& bands)
{
    if (bands.whiteLevel || bands.holds<std::uint8_t>()) {
        return {0, bands.whiteLevel.value_or(255)};
    }
    const double minimumFill =
        bands.layout == Bands::Layout::Srgb ? 0.25 : 0.5; // Colour is more often a photo.
    for (const double white : {1, 255, 1023, 4095, 16'383, 65'535}) {
        if (extent.low >= 0 && extent.high <= white) {
            // A photo of one flat colour has no spread, only a level.
            const double filled = extent.span() > 0 ? extent.span() : extent.high;
            return filled >= minimumFill * white ? ValueRange{0, white} : extent;
        }
    }
    return extent;
}

} // namespace

std::vector<ValueRange> suitableRanges(const Bands& bands, const Raster<std::uint8_t>& alpha)
{
    std::vector<ValueRange> ranges(bands.count());
    std::ranges::transform(bands.planes, ranges.begin(), [&](const Bands::Plane& plane) {
        const ValueRange extent =
            std::visit([&](const auto& samples) { return extentOf(samples, alpha); }, plane);
        return extent.span() >= 0 ? extent : ValueRange{0, 0};
    });
    const double widest = std::ranges::max(ranges, {}, &ValueRange::span).span();

    int ofPicture = bands.count() == 1 ? 1 : 0;
    if (bands.layout == Bands::Layout::Srgb) { // One range for all three, or the colours would shift.
        ofPicture = 3;
        ranges[0] = joined(ranges[0], joined(ranges[1], ranges[2]));
    }
    std::fill_n(ranges.begin(), ofPicture, asPhotoOrStretched(ranges[0], bands));

    // Each other band is stretched by itself, so that its unit does not matter. One that holds nothing but
    // noise must not be stretched until the noise outweighs the rest.
    constexpr double minimumSpanInNoise = 50;
    for (int band = ofPicture; band < bands.count(); ++band) {
        const double span = std::min(minimumSpanInNoise * noiseOf(bands, band, alpha), widest);
        ranges[band].high = std::max(ranges[band].high, ranges[band].low + span);
    }
    for (ValueRange& range : ranges) {
        if (range.span() == 0) {
            range = range.high > 0 ? ValueRange{0, range.high}
                                   : ValueRange{range.low, range.low + std::max(1.0, -range.low)};
        }
    }
    return ranges;
}

} // namespace swarmseg
