#if defined(SWARMSEG_TILE_WALKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SWARMSEG_TILE_WALKER_INL_H
#undef SWARMSEG_TILE_WALKER_INL_H
#else
#define SWARMSEG_TILE_WALKER_INL_H
#endif

#include "core/engine/kernels/features.h"
#include "core/engine/kernels/nearest_centre-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {

constexpr int tileWidth = Tile::width;
constexpr int tileHeight = Tile::height;
constexpr std::size_t tileSize = Tile::size;

/// Moves a tile along a band of rows, and has the features describe it at each stop.
class TileWalker {
public:
    TileWalker(const Photo& photo, const Features& features)
        : photo_(photo),
          features_(features),
          points_(features.dimensions() * tileSize),
          tile_{0, 0, srgb_.data(), points_.data(), lowest_.data(), highest_.data()}
    {
    }

    template <typename Work>
    void forEachInBand(int top, const Work& work)
    {
        tile_.top = top;
        rows_ = std::min(tileHeight, photo_.height() - top);
        for (tile_.left = 0; tile_.left < photo_.width(); tile_.left += tileWidth) {
            columns_ = std::min(tileWidth, photo_.width() - tile_.left);
            loadColors();
            features_.describe(photo_, tile_);
            prefetchAhead(photo_.colors());
            work();
        }
    }

    const Tile& tile() const { return tile_; }
    int left() const { return tile_.left; }
    int top() const { return tile_.top; }
    /// Of the part that lies within the photo.
    int columns() const { return columns_; }
    int rows() const { return rows_; }
    const float* points() const { return points_.data(); }
    const std::uint8_t* srgb() const { return srgb_.data(); }

    bool counts(int x, int y) const
    {
        return y < rows_ && x < columns_ && photo_.counts(left() + x, top() + y);
    }

    /// The processor does not follow this many rows at once by itself.
    template <typename Pixel>
    HWY_INLINE void prefetchAhead(const Raster<Pixel>& raster)
    {
        const int ahead = left() + 2 * tileWidth;
        if (ahead + tileWidth > photo_.width()) {
            return;
        }
        for (int y = top(); y < top() + rows_; ++y) {
            __builtin_prefetch(raster.row(y) + ahead);
            if (sizeof(Pixel) > 1) {
                __builtin_prefetch(raster.row(y) + ahead + tileWidth / 2);
            }
        }
    }

    bool allCount() const
    {
        if (columns_ < tileWidth || rows_ < tileHeight) {
            return false;
        }
        if (photo_.coverage().empty()) {
            return true;
        }
        std::uint8_t least = 255;
        for (int y = 0; y < tileHeight; ++y) {
            const std::uint8_t* alpha = photo_.coverage().row(top() + y) + left();
            for (int x = 0; x < tileWidth; ++x) {
                least = std::min(least, alpha[x]);
            }
        }
        return least >= Photo::minimumCountedAlpha;
    }

private:
    void loadColors()
    {
        const hn::CappedTag<std::uint8_t, tileWidth> d;
        std::array<Color, tileWidth> padded;
        for (std::size_t y = 0; y < tileHeight; ++y) {
            const Color* pixels =
                photo_.colors().row(top() + std::min(static_cast<int>(y), rows_ - 1)) + left();
            if (columns_ < tileWidth) {
                std::fill(std::copy_n(pixels, columns_, padded.begin()), padded.end(), pixels[columns_ - 1]);
                pixels = padded.data();
            }
            for (std::size_t x = 0; x < tileWidth; x += hn::Lanes(d)) {
                auto red = hn::Zero(d);
                auto green = red;
                auto blue = red;
                hn::LoadInterleaved3(d, pixels[x].data(), red, green, blue);
                std::uint8_t* to = &srgb_[y * tileWidth + x];
                hn::Store(red, d, to);
                hn::Store(green, d, to + tileSize);
                hn::Store(blue, d, to + 2 * tileSize);
            }
        }
    }

    alignas(64) std::array<std::uint8_t, 3 * tileSize> srgb_{};
    std::array<float, Features::maxDimensions> lowest_{};
    std::array<float, Features::maxDimensions> highest_{};
    const Photo& photo_;
    const Features& features_;
    Buffer<float> points_;
    Tile tile_;
    int columns_ = 0;
    int rows_ = 0;
};

} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
