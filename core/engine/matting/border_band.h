#pragma once

#include "core/engine/image/mask.h"

#include <opencv2/core.hpp>

namespace swarmseg {

/// The pixels near the border of a mask, in square tiles that threads can work on separately.
struct BorderBand {
    struct Pixel {
        int x;
        int y;
        float depth; ///< Its distance from the border; negative outside the mask.
    };
    using Tile = std::vector<Pixel>;

    /// The tiles are laid out from the corner of `window`. Only pixels that count in the photo are taken, and
    /// where the mask ends at others it has no border.
    BorderBand(const Mask& mask, const Mask& counted, const cv::Rect& window, int radius, int tileSide);

    std::vector<Tile> tiles; ///< None is empty.
};

} // namespace swarmseg
