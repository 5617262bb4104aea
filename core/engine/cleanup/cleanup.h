#pragma once

namespace swarmseg {

/// What is done to the labels of a photo, whichever method found them. Both are in pixels, and 0 is off.
struct Cleanup {
    int smoothing = 0;
    int minimumArea = 0;

    bool operator==(const Cleanup&) const = default;
};

} // namespace swarmseg
