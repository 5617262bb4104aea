#pragma once

#include "core/engine/kernels/features.h"

#include <span>
#include <vector>

namespace swarmseg {

/// Up to about `size` of the counted pixels, one from each square of a grid; all of them if there are few.
/// The choice is the same every time.
std::vector<float> samplePoints(const Photo& photo, const Features& features, int size);
std::vector<PixelPlace> samplePlaces(const Photo& photo, int size);

/// The colours of the same pixels.
std::vector<Color> sampleColors(const Photo& photo, int size);

/// One counted pixel of each of the first `most` colours in the photo, or values if it has bands.
std::vector<PixelPlace> firstOfEachColor(const Photo& photo, int most);
std::vector<Color> colorsAt(const Photo& photo, std::span<const PixelPlace> places);

} // namespace swarmseg
