#pragma once

#include "core/engine/image/raster.h"

#include <memory>
#include <optional>

namespace swarmseg {

/// Upright 8-bit sRGB pixels with straight alpha. Immutable, so threads and runs can share one.
class Photo {
public:
    /// Pixels with less alpha than this are left out: they have label 0 and count nowhere.
    static constexpr std::uint8_t minimumCountedAlpha = 128;
    static constexpr int fullWhite = 65'535;
    static constexpr std::int64_t maxPixels = 500'000'000;

    /// `alpha` is empty or of the size of `colors`.
    explicit Photo(Raster<Color> colors, Raster<std::uint8_t> alpha = {}, std::optional<int> whiteLevel = {});

    int width() const { return colors_->width(); }
    int height() const { return colors_->height(); }
    const Raster<Color>& colors() const { return *colors_; }

    /// Empty if every pixel is opaque.
    const Raster<std::uint8_t>& alpha() const { return *alpha_; }
    bool hasAlpha() const { return !alpha_->empty(); }
    /// For a picture that is to lie over this one. Throws a `Refusal` that names both sizes.
    void requireSize(int otherWidth, int otherHeight) const;

    /// The same pixels, of which only those count where `mask` has at least `minimumCountedAlpha`. It
    /// replaces any earlier mask; an empty one gives the whole photo.
    Photo within(Raster<std::uint8_t> mask) const;

    bool isMasked() const { return coverage_ != alpha_; }

    /// The lesser of alpha and mask; empty if there is neither.
    const Raster<std::uint8_t>& coverage() const { return *coverage_; }
    bool counts(int x, int y) const
    {
        return coverage_->empty() || coverage_->row(y)[x] >= minimumCountedAlpha;
    }
    std::int64_t countedPixels() const { return countedPixels_; }

    /// The sample value taken as white, if the file had 16 bits.
    std::optional<int> whiteLevel() const { return whiteLevel_; }

    /// Every `step`th pixel of every `step`th row, from the top left corner.
    Photo thinned(int step) const;
    /// Each pixel is the mean of those of four that count, and counts if any does.
    Photo halved() const;

private:
    using Plane = std::shared_ptr<const Raster<std::uint8_t>>;

    void setCoverage(Plane coverage);

    std::shared_ptr<const Raster<Color>> colors_;
    Plane alpha_;
    Plane coverage_;
    std::int64_t countedPixels_ = 0;
    std::optional<int> whiteLevel_;
};

} // namespace swarmseg
