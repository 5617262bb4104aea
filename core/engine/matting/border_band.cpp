#include "core/engine/matting/border_band.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"
#include "core/engine/kernels/features.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

BorderBand::Tile pixelsNear(const Mask& rim, const Mask& mask, const Mask& counted, const cv::Rect& tile,
                            int radius)
{
    const cv::Rect near = rectOf((rim & maskOf(padded(tile, radius))).box());
    const cv::Rect own = padded(near, radius) & tile;
    if (near.empty() || own.empty()) {
        return {};
    }
    const cv::Rect window = padded(near | own, 2);
    cv::Mat1f depths;
    cv::distanceTransform(~pixelsOf(rim, window), depths, cv::DIST_L2, cv::DIST_MASK_5);
    // The rim lies on both sides of the border, half a pixel from it.
    depths += 0.5F;
    cv::subtract(0, depths, depths, ~pixelsOf(mask, window));
    cv::GaussianBlur(depths, depths, {3, 3}, 0); // Or the steps of the mask would show in the alpha.

    BorderBand::Tile pixels;
    (counted & maskOf(own)).forEachPixel([&](int x, int y) {
        if (const float depth = depths(y - window.y, x - window.x);
            std::abs(depth) <= static_cast<float>(radius)) {
            pixels.push_back({x, y, depth});
        }
    });
    return pixels;
}

} // namespace

BorderBand::BorderBand(const Mask& mask, const Mask& counted, const cv::Rect& window, int radius,
                       int tileSide)
{
    const Mask rim = dilated(mask, 1) & dilated(counted - mask, 1) & counted;
    const int columns = (window.width + tileSide - 1) / tileSide;
    tiles.resize(static_cast<std::size_t>(columns) * ((window.height + tileSide - 1) / tileSide));
    tbb::parallel_for(0, static_cast<int>(tiles.size()), [&](int index) {
        const cv::Rect tile(window.x + index % columns * tileSide, window.y + index / columns * tileSide,
                            tileSide, tileSide);
        tiles[index] = pixelsNear(rim, mask, counted, tile & window, radius);
    });
    std::erase_if(tiles, [](const Tile& tile) { return tile.empty(); });
}

} // namespace swarmseg
