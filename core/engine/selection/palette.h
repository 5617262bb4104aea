#pragma once

#include "core/engine/image/photo.h"

namespace swarmseg {

/// The clusters of a picture's colours.
struct Palette {
    LabelMap labels; ///< From 1.
    int count = 0;
};

/// Up to `k` clusters in Lab, with hue stressed. A few K-means steps on a sample do, since they only serve as
/// the bins of histograms.
Palette paletteOf(const Photo& picture, int k);

} // namespace swarmseg
