#pragma once

#include "core/engine/teaching/channels.h"

#include <utility>

namespace swarmseg {

/// The groups of numbers that describe a pixel to a taught model, in their order. All but the last have a
/// number for each channel. Distances are in pixels, so a model holds for photos of one magnification.
enum class Cue {
    Pixel,
    Smoothed,  ///< Over about 2 pixels.
    PhotoMean, ///< It tells of the light and the stain.
    Near,      ///< The mean over about 8 pixels.
    Far,       ///< Over about 32.
    Lowest,    ///< Within about 40.
    Highest,
    Texture ///< The logarithm of the contrast: across and down, at three scales, over two distances.
};

/// Where each cue stands in the description of a pixel.
struct DescriptionLayout {
    static constexpr int textureScales = 3;
    static constexpr int textureSize = 2 * textureScales * 2;

    Channels channels;

    int start(Cue cue) const { return std::to_underlying(cue) * channels.count; }
    int sizeOf(Cue cue) const { return cue == Cue::Texture ? textureSize : channels.count; }
    int size() const { return start(Cue::Texture) + textureSize; }
    /// The first numbers differ from pixel to pixel.
    int detailSize() const { return start(Cue::PhotoMean); }
    /// The rest change slowly, and are kept on a grid.
    int contextSize() const { return size() - detailSize(); }

    /// That part of a description, or of a matrix with a row for each of its numbers.
    template <typename Rows>
    auto of(Rows&& description, Cue cue) const
    {
        return std::forward<Rows>(description).middleRows(start(cue), sizeOf(cue));
    }
};

} // namespace swarmseg
