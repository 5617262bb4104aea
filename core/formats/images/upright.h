#pragma once

#include "core/engine/image/bands.h"

#include <vector>

namespace swarmseg {

/// Where stored pixels belong in the upright picture, so that turning it needs no second copy.
struct Upright {
    /// `orientation` is that of EXIF and TIFF, from 1 to 8.
    Upright(int storedWidth, int storedHeight, int orientation);

    std::ptrdiff_t offsetOf(int x, int y) const { return origin + x * stepX + y * stepY; }

    bool turned;
    int width;
    int height;
    std::ptrdiff_t origin;
    std::ptrdiff_t stepX;
    std::ptrdiff_t stepY;
};

/// Gathers the rows that a decoder gives into upright planes. Threads may put different pixels at once.
class PlaneWriter {
public:
    /// The planes get the type of `kind`.
    PlaneWriter(const Bands::Plane& kind, int count, const Upright& upright);

    /// `samples` are of that type, `bandCount` for each of `length` pixels from (x, y) on.
    void put(const void* samples, int firstBand, int bandCount, int x, int y, int length);

    std::vector<Bands::Plane> finish() && { return std::move(planes_); }

private:
    Upright upright_;
    std::vector<Bands::Plane> planes_;
};

} // namespace swarmseg
