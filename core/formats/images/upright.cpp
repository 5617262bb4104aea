#include "core/formats/images/upright.h"

#include <algorithm>
#include <variant>

namespace swarmseg {

Upright::Upright(int storedWidth, int storedHeight, int orientation)
    : turned(orientation >= 5),
      width(turned ? storedHeight : storedWidth),
      height(turned ? storedWidth : storedHeight)
{
    const bool mirrored = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool flipped = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    origin = (mirrored ? width - 1 : 0) + (flipped ? std::ptrdiff_t{height - 1} * width : 0);
    stepX = mirrored ? -1 : 1;
    stepY = flipped ? -width : width;
    if (turned) {
        std::swap(stepX, stepY);
    }
}

PlaneWriter::PlaneWriter(const Bands::Plane& kind, int count, const Upright& upright)
    : upright_(upright), planes_(count)
{
    for (Bands::Plane& plane : planes_) {
        std::visit([&]<typename Kind>(const Kind& /*kind*/) { plane = Kind(upright.width, upright.height); },
                   kind);
    }
}

void PlaneWriter::put(const void* samples, int firstBand, int bandCount, int x, int y, int length)
{
    for (int band = 0; band < bandCount; ++band) {
        std::visit(
            [&]<typename Sample>(Raster<Sample>& plane) {
                const Sample* from = static_cast<const Sample*>(samples) + band;
                Sample* to = plane.row(0) + upright_.offsetOf(x, y);
                const std::ptrdiff_t step = upright_.stepX;
                if (bandCount == 1 && step == 1) {
                    std::copy_n(from, length, to);
                    return;
                }
                for (std::ptrdiff_t index = 0; index < length; ++index) {
                    to[index * step] = from[index * bandCount];
                }
            },
            planes_[firstBand + band]);
    }
}

} // namespace swarmseg
