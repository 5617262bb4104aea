#pragma once

#include "core/engine/regions/watershed.h"
#include "core/engine/texture/texture_axes.h"

namespace swarmseg {

class TextureField;

/// The texture of a piece or a region.
struct RegionTexture {
    using Point = Eigen::Vector<float, TextureAxes::count>;

    float pixels = 0;
    Point mean = Point::Zero();

    void absorb(const RegionTexture& other);
};

/// Of each piece, by its label. The pieces' pixels are `step` apart in the field.
std::vector<RegionTexture> texturesOf(const Pieces& pieces, int step, const TextureField& field);

} // namespace swarmseg
