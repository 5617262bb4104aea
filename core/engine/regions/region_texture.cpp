#include "core/engine/regions/region_texture.h"

#include "core/engine/texture/texture_field.h"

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
        const std::uint16_t* labels = pieces.map.row(y);
        for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
            while (end < points.size() && points[end] == points[first] && labels[end] == labels[first]) {
                ++end;
            }
            textures[labels[first]].absorb(
                {static_cast<float>(end - first), RegionTexture::Point::Map(points[first]->data())});
        }
    }
    return textures;
}

} // namespace swarmseg
