#pragma once

#include "core/engine/base/shared.h"
#include "core/engine/features/pixel_features.h"
#include "core/engine/image/photo.h"
#include "core/engine/texture/texture_axes.h"

#include <algorithm>
#include <optional>

namespace swarmseg {

/// What is compared of two pixels, besides their places.
enum class FeatureKind { FullColor, Chroma, Grey, Texture };

/// The user's choice of what makes two pixels alike.
struct FeatureSpace {
    /// What is chosen for the colours of an ordinary photo.
    static constexpr double usualPositionWeight = 0.25;

    ColorSpace colorSpace = ColorSpace::Rgb;
    /// At 1, the longer side of the photo spans as much as a colour channel. Without one, `PhotoData`
    /// chooses.
    std::optional<double> positionWeight = std::nullopt;
    /// Positions in pixels, as published, in place of the weight.
    bool rawPosition = false;
    FeatureKind kind = FeatureKind::FullColor;
    /// `PhotoData` finds them for a search by texture, and its centres keep them.
    Shared<TextureAxes> textureAxes = {};

    bool operator==(const FeatureSpace&) const = default;

    bool isColor() const { return kind == FeatureKind::FullColor; }
    double weight() const { return positionWeight.value_or(isColor() ? usualPositionWeight : 0); }
    bool usesPosition() const { return rawPosition || weight() > 0; }
    FeatureSpace withoutPosition() const { return {colorSpace, 0, false, kind, textureAxes}; }
    /// With the same weight of position.
    FeatureSpace byColor() const { return {colorSpace, weight(), rawPosition}; }

    Placing placingOn(const Photo& photo) const
    {
        const double scale = weight() * 255 / std::max(photo.width(), photo.height());
        return rawPosition ? Placing{1, 1} : Placing{static_cast<float>(scale), static_cast<float>(weight())};
    }

    /// Whatever its kind is; `PhotoData` has the features of each. Bands that are no colour are compared as
    /// they are, in any colour space. `step` is as for `Placing::shrunk`.
    PixelFeatures colorFeaturesOf(const Photo& photo, int step = 1) const
    {
        const MappedBands* bands = photo.bands();
        return PixelFeatures(bands == nullptr || bands->isColor() ? colorSpace : ColorSpace::Rgb,
                             placingOn(photo).shrunk(step), PixelFeatures::dimensionsOf(photo));
    }
};

} // namespace swarmseg
