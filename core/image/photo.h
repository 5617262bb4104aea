#pragma once

#include "core/image/raster.h"

#include <optional>

namespace swarmseg {

/// Upright 8-bit sRGB pixels with straight alpha. Immutable, so threads and runs can share one.
class Photo {
public:
    /// Pixels with less alpha than this are left out: they have label 0 and count nowhere.
    static constexpr std::uint8_t leastCountedAlpha = 128;
    static constexpr std::int64_t maxPixels = 500'000'000;

    /// `alpha` is empty or of the size of `colors`.
    explicit Photo(Raster<Color> colors, Raster<std::uint8_t> alpha = {}, std::optional<int> whiteLevel = {});

    int width() const { return colors_.width(); }
    int height() const { return colors_.height(); }
    const Raster<Color>& colors() const { return colors_; }

    /// Empty if every pixel is opaque.
    const Raster<std::uint8_t>& alpha() const { return alpha_; }
    bool hasAlpha() const { return !alpha_.empty(); }

    bool counts(int x, int y) const { return !hasAlpha() || alpha_.row(y)[x] >= leastCountedAlpha; }
    std::int64_t countedPixels() const { return countedPixels_; }

    /// The sample value taken as white, if the file's range was stretched.
    std::optional<int> whiteLevel() const { return whiteLevel_; }

    /// Every `step`th pixel of every `step`th row, from the top left corner.
    Photo thinned(int step) const;

private:
    Raster<Color> colors_;
    Raster<std::uint8_t> alpha_;
    std::int64_t countedPixels_;
    std::optional<int> whiteLevel_;
};

} // namespace swarmseg
