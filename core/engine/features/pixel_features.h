#pragma once

#include "core/engine/image/color.h"
#include "core/engine/kernels/features.h"

#include <span>
#include <vector>

namespace swarmseg {

/// A pixel as a point: its scaled x and y, then three colour coordinates, or the levels of the photo's bands.
class PixelFeatures final : public Features {
public:
    static constexpr std::size_t placeAxes = 2;
    static constexpr std::size_t axes = placeAxes + 3; ///< Unless there are more than three bands.

    /// `positionEmphasis` is how much a place counts once every axis is standardised.
    explicit PixelFeatures(ColorSpace space, float positionScale = 0, float positionEmphasis = 0,
                           std::size_t dimensions = axes)
        : space_(space),
          positionScale_(positionScale),
          positionEmphasis_(positionEmphasis),
          dimensions_(dimensions)
    {
    }

    std::size_t dimensions() const override { return dimensions_; }
    int margin() const override { return 0; }
    std::vector<float> emphasis() const override;
    void describe(const Photo& photo, const Tile& tile) const override;
    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override;

    /// The same points, from a copy of the photo whose pixels are `step` apart.
    PixelFeatures shrunk(int step) const;
    std::vector<float> pointOf(Color color, double x = 0, double y = 0) const;

    /// `values` has one for each band of the image, in the data's units.
    std::vector<float> pointOf(const BandMapping& mapping, std::span<const double> values, double x,
                               double y) const;
    /// Whether the point has that colour, but for rounding, wherever it lies.
    bool hasColor(std::span<const float> point, Color color) const;
    /// Rises from dark to light.
    double lightnessOf(std::span<const float> point) const;
    /// Moves the point to the origin of the photo.
    static void dropPlace(std::span<float> point);

private:
    /// Fills the axes that one or two bands leave, and converts to the colour space.
    void complete(std::span<float> points, std::size_t bandCount) const;

    ColorSpace space_;
    float positionScale_;
    float positionEmphasis_;
    std::size_t dimensions_;
};

} // namespace swarmseg
