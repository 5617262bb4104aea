#pragma once

#include "core/engine/base/buffer.h"
#include "core/engine/image/color.h"

#include <cstdint>

namespace swarmseg {

/// A grid of pixels, row after row with no gaps. It starts uninitialised.
template <typename Pixel>
class Raster {
public:
    Raster() = default;
    Raster(int width, int height)
        : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height)
    {
    }

    int width() const { return width_; }
    int height() const { return height_; }
    bool empty() const { return pixels_.empty(); }
    Pixel* row(int y) { return pixels_.data() + static_cast<std::size_t>(y) * width_; }
    const Pixel* row(int y) const { return pixels_.data() + static_cast<std::size_t>(y) * width_; }
    std::span<Pixel> pixels() { return pixels_.span(); }
    std::span<const Pixel> pixels() const { return pixels_.span(); }

private:
    int width_ = 0;
    int height_ = 0;
    Buffer<Pixel> pixels_;
};

/// The cluster of each pixel, from 1; 0 where the pixel is left out.
using LabelMap = Raster<std::uint8_t>;
/// Likewise, for more than `maxClusters` parts.
using PieceMap = Raster<std::uint16_t>;

constexpr int maxClusters = 255;

} // namespace swarmseg
