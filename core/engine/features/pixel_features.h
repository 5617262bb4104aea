#pragma once

#include "core/engine/features/placing.h"
#include "core/engine/image/color.h"
#include "core/engine/kernels/features.h"

#include <span>
#include <vector>

namespace swarmseg {

/// A pixel as a point: its scaled x and y, then three colour coordinates, or the levels of the photo's bands.
class PixelFeatures final : public Features {
public:
    static constexpr std::size_t axes = Placing::axes + 3; ///< Unless there are more than three bands.

    explicit PixelFeatures(ColorSpace space, const Placing& placing = {}, std::size_t dimensions = axes)
        : space_(space), placing_(placing), dimensions_(dimensions)
    {
    }

    static std::size_t dimensionsOf(const Photo& photo);

    std::size_t dimensions() const override { return dimensions_; }
    std::vector<float> emphasis() const override { return placing_.emphasisAmong(dimensions_); }
    void describe(const Photo& photo, const Tile& tile) const override;
    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override;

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
    Placing placing_;
    std::size_t dimensions_;
};

} // namespace swarmseg
