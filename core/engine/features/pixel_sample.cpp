#include "core/engine/features/pixel_sample.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <set>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Joins what `describe` gives for the drawn pixels of each row of squares.
template <typename Value, typename Describe>
std::vector<Value> sampleBy(const Photo& photo, int size, const Describe& describe)
{
    const int step = std::max(
        1, static_cast<int>(std::ceil(std::sqrt(static_cast<double>(photo.countedPixels()) / size))));
    const int columns = (photo.width() + step - 1) / step;
    std::vector<std::vector<Value>> rows((photo.height() + step - 1) / step);
    tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t row) {
        // A draw that falls outside the photo is lost, which gives cut squares their due share.
        std::seed_seq seed{row};
        std::minstd_rand random(seed);
        const auto within = [&](int square) {
            return square * step + static_cast<int>((std::uint64_t{random()} * step) >> 31U);
        };
        std::vector<PixelPlace> places;
        places.reserve(columns);
        for (int column = 0; column < columns; ++column) {
            const int x = within(column);
            const int y = within(static_cast<int>(row));
            if (x < photo.width() && y < photo.height() && photo.counts(x, y)) {
                __builtin_prefetch(photo.colors().row(y) + x);
                places.push_back({x, y});
            }
        }
        rows[row] = describe(places);
    });
    std::vector<Value> sample;
    sample.reserve(
        std::transform_reduce(rows.begin(), rows.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (const auto& row : rows) {
        sample.append_range(row);
    }
    return sample;
}

std::vector<PixelPlace> firstOfEachValue(const Photo& photo, const MappedBands& mapped, int most)
{
    const std::vector<int>& clustered = mapped.mapping.clustered;
    const std::size_t width = photo.width();
    std::vector<double> rows(clustered.size() * width);
    std::vector<double> values;
    std::vector<double> last;
    std::set<std::vector<double>> seen;
    std::vector<PixelPlace> places;
    for (int y = 0; y < photo.height() && std::ssize(places) < most; ++y) {
        for (std::size_t index = 0; index < clustered.size(); ++index) {
            mapped.bands->readRow(clustered[index], y, std::span(rows).subspan(index * width, width));
        }
        for (int x = 0; x < photo.width() && std::ssize(places) < most; ++x) {
            values.resize(clustered.size());
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] = rows[index * width + x];
            }
            if (values != last && photo.counts(x, y)) {
                places.insert(places.end(), seen.insert(values).second ? 1 : 0, {x, y});
                values.swap(last);
            }
        }
    }
    return places;
}

} // namespace

std::vector<PixelPlace> samplePlaces(const Photo& photo, int size)
{
    return sampleBy<PixelPlace>(photo, size, [](std::span<const PixelPlace> places) {
        return std::vector(places.begin(), places.end());
    });
}

std::vector<float> samplePoints(const Photo& photo, const Features& features, int size)
{
    return sampleBy<float>(
        photo, size, [&](std::span<const PixelPlace> places) { return features.describe(photo, places); });
}

std::vector<Color> sampleColors(const Photo& photo, int size)
{
    return sampleBy<Color>(photo, size,
                           [&](std::span<const PixelPlace> places) { return colorsAt(photo, places); });
}

std::vector<PixelPlace> firstOfEachColor(const Photo& photo, int most)
{
    if (photo.bands() != nullptr) {
        return firstOfEachValue(photo, *photo.bands(), most);
    }
    std::vector<PixelPlace> places;
    std::vector<bool> seen(std::size_t{1} << 24U);
    for (int y = 0; y < photo.height() && std::ssize(places) < most; ++y) {
        const Color* row = photo.colors().row(y);
        for (int x = 0; x < photo.width() && std::ssize(places) < most; ++x) {
            const std::uint32_t code = packed(row[x]);
            if (!seen[code] && photo.counts(x, y)) {
                seen[code] = true;
                places.push_back({x, y});
            }
        }
    }
    return places;
}

std::vector<Color> colorsAt(const Photo& photo, std::span<const PixelPlace> places)
{
    std::vector<Color> colors(places.size());
    std::ranges::transform(places, colors.begin(),
                           [&](PixelPlace place) { return photo.colors().row(place.y)[place.x]; });
    return colors;
}

} // namespace swarmseg
