#pragma once

#include "core/image/photo.h"
#include "core/kernels/pixel_features.h"

#include <algorithm>

namespace swarmseg {

/// The user's choice of what makes two pixels alike.
struct FeatureSpace {
    ColorSpace colorSpace = ColorSpace::Rgb;
    /// At 1, the longer side of the photo spans as much as a colour channel.
    double positionWeight = 0.25;
    /// Positions in pixels, as published, in place of the weight.
    bool rawPosition = false;

    bool operator==(const FeatureSpace&) const = default;

    bool usesPosition() const { return rawPosition || positionWeight > 0; }

    PixelFeatures featuresOf(const Photo& photo) const
    {
        const double scale = rawPosition ? 1 : positionWeight * 255 / std::max(photo.width(), photo.height());
        return {colorSpace, static_cast<float>(scale)};
    }
};

} // namespace swarmseg
