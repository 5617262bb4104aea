#include "core/engine/regions/region_texture.h"

#include "core/engine/texture/texture_field.h"

#include <ranges>

namespace swarmseg {

void RegionTexture::absorb(const RegionTexture& other)
{
    mean += other.pixels / std::max(pixels + other.pixels, 1.0F) * (other.mean - mean);
    pixels += other.pixels;
}

std::vector<RegionTexture> texturesOf(const Pieces& pieces, int step, const TextureField& field)
{
    std::vector<RegionTexture> textures(pieces.count + 1);
    std::vector<const TextureField::Point*> points(pieces.map.width());
    for (int y = 0; y < pieces.map.height(); ++y) {
        field.readRow(y * step + step / 2, step / 2, step, points);
        for (const auto run : std::views::zip(points, std::span(pieces.map.row(y), points.size())) |
                                  std::views::chunk_by(std::equal_to())) {
            const auto [point, label] = run.front();
            textures[label].absorb(
                {static_cast<float>(run.size()), RegionTexture::Point::Map(point->data())});
        }
    }
    return textures;
}

} // namespace swarmseg
