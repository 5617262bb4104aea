#pragma once

#include "core/engine/image/color.h"
#include "core/engine/kernels/features.h"

#include <span>
#include <vector>

namespace swarmseg {

/// A pixel as a point: its scaled x and y, then three colour coordinates.
class ColorFeatures final : public Features {
public:
    static constexpr std::size_t placeAxes = 2;
    static constexpr std::size_t axes = placeAxes + 3;

    /// `positionEmphasis` is how much a place counts once every axis is standardised.
    explicit ColorFeatures(ColorSpace space, float positionScale = 0, float positionEmphasis = 0)
        : space_(space), positionScale_(positionScale), positionEmphasis_(positionEmphasis)
    {
    }

    std::size_t dimensions() const override { return axes; }
    int margin() const override { return 0; }
    std::vector<float> emphasis() const override;
    void describe(const Photo& photo, const Tile& tile) const override;
    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override;

    /// The same points, from a copy of the photo whose pixels are `step` apart.
    ColorFeatures shrunk(int step) const;
    std::vector<float> pointOf(Color color, double x = 0, double y = 0) const;
    /// Whether the point has that colour, but for rounding, wherever it lies.
    bool hasColor(std::span<const float> point, Color color) const;
    /// Rises from dark to light.
    double lightnessOf(std::span<const float> point) const;
    /// Moves the point to the origin of the photo.
    static void dropPlace(std::span<float> point);

private:
    ColorSpace space_;
    float positionScale_;
    float positionEmphasis_;
};

} // namespace swarmseg
