#include "core/engine/features/texture_features.h"

#include "core/engine/kernels/color_kernels.h"

#include <algorithm>
#include <limits>

namespace swarmseg {

void TextureFeatures::describe(const Photo& photo, const Tile& tile) const
{
    describeByPlace(tile, placing_.scale);
    std::fill_n(tile.lowest + Placing::axes, TextureAxes::count, std::numeric_limits<float>::max());
    std::fill_n(tile.highest + Placing::axes, TextureAxes::count, std::numeric_limits<float>::lowest());

    std::array<const TextureField::Point*, Tile::size> points{};
    for (int y = 0; y < Tile::height; ++y) {
        field_->readRow(std::min(tile.top + y, photo.height() - 1) * step_, tile.left * step_, step_,
                        std::span(points).subspan(std::size_t{Tile::width} * y, Tile::width));
    }
    for (std::size_t first = 0, end = 0; first < Tile::size; first = end) {
        while (end < Tile::size && points[end] == points[first]) {
            ++end;
        }
        for (std::size_t axis = Placing::axes; axis < dimensions(); ++axis) {
            const float value = (*points[first])[axis - Placing::axes];
            std::fill_n(tile.points + axis * Tile::size + first, end - first, value);
            tile.lowest[axis] = std::min(tile.lowest[axis], value);
            tile.highest[axis] = std::max(tile.highest[axis], value);
        }
    }
}

std::vector<float> TextureFeatures::describe(const Photo& /*photo*/, std::span<const PixelPlace> places) const
{
    std::vector<float> points = placing_.pointsAt(places, dimensions());
    for (std::size_t index = 0; index < places.size(); ++index) {
        std::ranges::copy(field_->at(places[index].x * step_, places[index].y * step_),
                          &points[index * dimensions() + Placing::axes]);
    }
    return points;
}

} // namespace swarmseg
