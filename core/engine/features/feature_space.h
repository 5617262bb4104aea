#pragma once

#include "core/engine/features/color_features.h"
#include "core/engine/image/photo.h"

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

    ColorFeatures featuresOf(const Photo& photo) const
    {
        const double scale = rawPosition ? 1 : positionWeight * 255 / std::max(photo.width(), photo.height());
        return ColorFeatures(colorSpace, static_cast<float>(scale),
                             static_cast<float>(rawPosition ? 1 : positionWeight));
    }
};

} // namespace swarmseg
