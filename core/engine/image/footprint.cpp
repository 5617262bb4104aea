#include "core/engine/image/footprint.h"

#include <algorithm>
#include <tbb/combinable.h>
#include <tbb/parallel_for.h>

namespace swarmseg {

Footprint& Footprint::operator+=(const Footprint& other)
{
    pixels += other.pixels;
    std::ranges::transform(colorSums, other.colorSums, colorSums.begin(), std::plus());
    std::ranges::transform(placeSums, other.placeSums, placeSums.begin(), std::plus());
    std::ranges::transform(lowest, other.lowest, lowest.begin(), std::ranges::min);
    std::ranges::transform(highest, other.highest, highest.begin(), std::ranges::max);
    return *this;
}

std::vector<Footprint> footprintsOf(const Photo& photo, const PieceMap& pieces, int count)
{
    tbb::combinable<std::vector<Footprint>> parts([&] { return std::vector<Footprint>(count + 1); });
    tbb::parallel_for(0, photo.height(), [&](int y) {
        std::vector<Footprint>& part = parts.local();
        const Color* colors = photo.colors().row(y);
        const std::uint16_t* row = pieces.row(y);
        for (int x = 0, width = photo.width(); x < width;) {
            const int begin = x;
            std::array<std::int64_t, 3> sums{};
            for (; x < width && row[x] == row[begin]; ++x) {
                sums = {sums[0] + colors[x][0], sums[1] + colors[x][1], sums[2] + colors[x][2]};
            }
            const std::int64_t length = x - begin;
            part[row[begin]] +=
                {length, sums, {length * (begin + x - 1) / 2, length * y}, {begin, y}, {x - 1, y}};
        }
    });
    std::vector<Footprint> all(count);
    parts.combine_each([&](const std::vector<Footprint>& part) {
        for (int piece = 1; piece <= count; ++piece) {
            all[piece - 1] += part[piece];
        }
    });
    return all;
}

std::vector<Color> colorsOf(const std::vector<Footprint>& footprints)
{
    std::vector<Color> colors(footprints.size());
    std::ranges::transform(footprints, colors.begin(), &Footprint::color);
    return colors;
}

} // namespace swarmseg
