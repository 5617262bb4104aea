#pragma once

#include "core/engine/features/pixel_features.h"
#include "core/engine/image/photo.h"

#include <algorithm>
#include <optional>

namespace swarmseg {

/// The user's choice of what makes two pixels alike.
struct FeatureSpace {
    /// What is chosen for an ordinary photo.
    static constexpr double usualPositionWeight = 0.25;

    ColorSpace colorSpace = ColorSpace::Rgb;
    /// At 1, the longer side of the photo spans as much as a colour channel. Without one, `PhotoData`
    /// chooses.
    std::optional<double> positionWeight = std::nullopt;
    /// Positions in pixels, as published, in place of the weight.
    bool rawPosition = false;

    bool operator==(const FeatureSpace&) const = default;

    double weight() const { return positionWeight.value_or(usualPositionWeight); }
    bool usesPosition() const { return rawPosition || weight() > 0; }

    /// Bands that are no colour are compared as they are, in any colour space.
    PixelFeatures featuresOf(const Photo& photo) const
    {
        const double scale = rawPosition ? 1 : weight() * 255 / std::max(photo.width(), photo.height());
        const MappedBands* bands = photo.bands();
        return PixelFeatures(
            bands == nullptr || bands->isColor() ? colorSpace : ColorSpace::Rgb, static_cast<float>(scale),
            static_cast<float>(rawPosition ? 1 : weight()),
            std::max(PixelFeatures::axes,
                     PixelFeatures::placeAxes + (bands != nullptr ? bands->mapping.clustered.size() : 0)));
    }
};

} // namespace swarmseg
