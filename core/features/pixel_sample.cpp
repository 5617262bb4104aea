#include "core/features/pixel_sample.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Its colour is still sRGB.
PixelPoint pointAt(const Photo& photo, const PixelFeatures& features, int x, int y)
{
    const Color color = photo.colors().row(y)[x];
    return {features.position(x), features.position(y), static_cast<float>(color[0]),
            static_cast<float>(color[1]), static_cast<float>(color[2])};
}

} // namespace

std::vector<PixelPoint> samplePixels(const Photo& photo, const PixelFeatures& features, int size)
{
    const int step = std::max(
        1, static_cast<int>(std::ceil(std::sqrt(static_cast<double>(photo.countedPixels()) / size))));
    const int columns = (photo.width() + step - 1) / step;
    std::vector<std::vector<PixelPoint>> rows((photo.height() + step - 1) / step);
    tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t row) {
        // A draw that falls outside the photo is lost, which gives cut squares their due share.
        std::seed_seq seed{row};
        std::minstd_rand random(seed);
        const auto within = [&](int square) {
            return square * step + static_cast<int>((std::uint64_t{random()} * step) >> 31U);
        };
        std::vector<std::pair<int, int>> places;
        places.reserve(columns);
        for (int column = 0; column < columns; ++column) {
            const int x = within(column);
            const int y = within(static_cast<int>(row));
            if (x < photo.width() && y < photo.height() && photo.counts(x, y)) {
                __builtin_prefetch(photo.colors().row(y) + x);
                places.emplace_back(x, y);
            }
        }
        rows[row].resize(places.size());
        std::ranges::transform(places, rows[row].begin(), [&](std::pair<int, int> place) {
            return pointAt(photo, features, place.first, place.second);
        });
        convertColors(rows[row], features.colorSpace);
    });

    std::vector<PixelPoint> sample;
    sample.reserve(
        std::transform_reduce(rows.begin(), rows.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (const auto& row : rows) {
        sample.insert(sample.end(), row.begin(), row.end());
    }
    return sample;
}

std::vector<PixelPoint> firstOfEachColor(const Photo& photo, const PixelFeatures& features, int most)
{
    std::vector<PixelPoint> points;
    std::vector<bool> seen(std::size_t{1} << 24U);
    for (int y = 0; y < photo.height() && std::ssize(points) < most; ++y) {
        const Color* row = photo.colors().row(y);
        for (int x = 0; x < photo.width() && std::ssize(points) < most; ++x) {
            const int code = row[x][0] << 16U | row[x][1] << 8U | row[x][2];
            if (!seen[code] && photo.counts(x, y)) {
                seen[code] = true;
                points.push_back(pointAt(photo, features, x, y));
            }
        }
    }
    convertColors(points, features.colorSpace);
    return points;
}

} // namespace swarmseg
