#pragma once

#include "core/engine/features/pixel_features.h"
#include "core/engine/texture/texture_field.h"

namespace swarmseg {

/// A pixel as its place and the texture around it.
class TextureFeatures final : public Features {
public:
    /// The pixels that it is asked about lie `step` apart in the field.
    TextureFeatures(std::shared_ptr<const TextureField> field, const Placing& placing, int step)
        : field_(std::move(field)), placing_(placing), step_(step)
    {
    }

    std::size_t dimensions() const override { return Placing::axes + TextureAxes::count; }
    std::vector<float> emphasis() const override { return placing_.emphasisAmong(dimensions()); }
    void describe(const Photo& photo, const Tile& tile) const override;
    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override;

private:
    std::shared_ptr<const TextureField> field_;
    Placing placing_;
    int step_;
};

} // namespace swarmseg
