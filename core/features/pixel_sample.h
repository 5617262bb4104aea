#pragma once

#include "core/image/photo.h"
#include "core/kernels/pixel_features.h"

#include <vector>

namespace swarmseg {

/// Up to about `size` of the counted pixels, one from each square of a grid; all of them if there are few.
/// The choice is the same every time.
std::vector<PixelPoint> samplePixels(const Photo& photo, const PixelFeatures& features, int size);

/// One pixel of each of the first `most` colours in the photo.
std::vector<PixelPoint> firstOfEachColor(const Photo& photo, const PixelFeatures& features, int most);

} // namespace swarmseg
