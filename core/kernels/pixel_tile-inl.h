#if defined(SWARMSEG_PIXEL_TILE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SWARMSEG_PIXEL_TILE_INL_H
#undef SWARMSEG_PIXEL_TILE_INL_H
#else
#define SWARMSEG_PIXEL_TILE_INL_H
#endif

#include "core/image/photo.h"
#include "core/kernels/color_space-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {

constexpr int tileWidth = 32;
constexpr int tileHeight = 16;
constexpr std::size_t tileSize = std::size_t{tileWidth} * tileHeight;

/// A small part of a photo as points, with their bounding box. It moves along a band of rows.
class PixelTile {
public:
    PixelTile(const Photo& photo, const PixelFeatures& features) : photo_(photo), features_(features) {}

    template <typename Work>
    void forEachInBand(int top, const Work& work)
    {
        top_ = top;
        rows_ = std::min(tileHeight, photo_.height() - top);
        for (std::size_t y = 0; y < tileHeight; ++y) {
            std::fill_n(column(1) + y * tileWidth, tileWidth, features_.position(top + static_cast<int>(y)));
        }
        for (left_ = 0; left_ < photo_.width(); left_ += tileWidth) {
            columns_ = std::min(tileWidth, photo_.width() - left_);
            loadColors();
            placePixels();
            prefetchAhead(photo_.colors());
            work();
        }
    }

    int left() const { return left_; }
    int top() const { return top_; }
    /// Of the part that lies within the photo.
    int columns() const { return columns_; }
    int rows() const { return rows_; }

    /// Both hold `tileSize` values for one axis or channel after another.
    const float* points() const { return points_.data(); }
    const std::uint8_t* srgb() const { return srgb_.data(); }
    const float* lowest() const { return lowest_.data(); }
    const float* highest() const { return highest_.data(); }

    bool counts(int x, int y) const
    {
        return y < rows_ && x < columns_ && photo_.counts(left_ + x, top_ + y);
    }

    /// The processor does not follow this many rows at once by itself.
    template <typename Pixel>
    HWY_INLINE void prefetchAhead(const Raster<Pixel>& raster)
    {
        const int ahead = left_ + 2 * tileWidth;
        if (ahead + tileWidth > photo_.width()) {
            return;
        }
        for (int y = top_; y < top_ + rows_; ++y) {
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
            const std::uint8_t* alpha = photo_.coverage().row(top_ + y) + left_;
            for (int x = 0; x < tileWidth; ++x) {
                least = std::min(least, alpha[x]);
            }
        }
        return least >= Photo::leastCountedAlpha;
    }

private:
    float* column(std::size_t axis) { return &points_[axis * tileSize]; }

    /// Beyond the edge of the photo, a tile repeats its last row and column.
    void loadColors()
    {
        const hn::CappedTag<std::uint8_t, tileWidth> d;
        std::array<Color, tileWidth> padded;
        for (std::size_t y = 0; y < tileHeight; ++y) {
            const Color* pixels =
                photo_.colors().row(top_ + std::min(static_cast<int>(y), rows_ - 1)) + left_;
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

    /// Turns the tile into points and finds their bounding box.
    void placePixels()
    {
        const Floats d;
        for (std::size_t x = 0; x < tileWidth; x += floatLanes) {
            const auto positions =
                hn::ConvertTo(d, hn::Iota(Ints(), left_ + x)) * hn::Set(d, features_.positionScale);
            for (std::size_t y = 0; y < tileHeight; ++y) {
                hn::Store(positions, d, column(0) + y * tileWidth + x);
            }
        }
        for (std::size_t axis = 0; axis < 2; ++axis) {
            lowest_[axis] = column(axis)[0];
            highest_[axis] = column(axis)[tileSize - 1];
        }
        toColorSpace<tileSize>(srgb_.data(), features_.colorSpace, column(2));
        for (std::size_t axis = 2; axis < pixelDimensions; ++axis) {
            if (features_.colorSpace == ColorSpace::Rgb) {
                findBounds(axis, &srgb_[(axis - 2) * tileSize]);
            } else {
                findBounds(axis, column(axis));
            }
        }
    }

    template <typename T>
    void findBounds(std::size_t axis, const T* values)
    {
        const hn::ScalableTag<T> d;
        auto low = hn::Load(d, values);
        auto high = low;
        for (std::size_t i = hn::Lanes(d); i < tileSize; i += hn::Lanes(d)) {
            low = hn::Min(low, hn::Load(d, values + i));
            high = hn::Max(high, hn::Load(d, values + i));
        }
        HWY_ALIGN std::array<T, hn::MaxLanes(d)> lows;
        HWY_ALIGN std::array<T, hn::MaxLanes(d)> highs;
        hn::Store(low, d, lows.data());
        hn::Store(high, d, highs.data());
        T least = lows[0];
        T greatest = highs[0];
        for (std::size_t i = 0; i < lows.size(); ++i) {
            least = std::min(least, lows[i]);
            greatest = std::max(greatest, highs[i]);
        }
        lowest_[axis] = least;
        highest_[axis] = greatest;
    }

    alignas(64) std::array<std::uint8_t, 3 * tileSize> srgb_{};
    alignas(64) std::array<float, pixelDimensions * tileSize> points_{};
    const Photo& photo_;
    PixelFeatures features_;
    PixelPoint lowest_{};
    PixelPoint highest_{};
    int left_ = 0;
    int top_ = 0;
    int columns_ = 0;
    int rows_ = 0;
};

} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
