#pragma once

#include "core/engine/image/band_mapping.h"
#include "core/engine/image/image_facts.h"
#include "core/engine/image/mask.h"
#include "core/engine/image/raster.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace swarmseg {

/// Upright 8-bit sRGB pixels with straight alpha, and perhaps the deeper bands that they show. Immutable, so
/// threads and runs can share one.
class Photo {
public:
    /// Pixels with less alpha than this are left out: they have label 0 and count nowhere.
    static constexpr std::uint8_t minimumCountedAlpha = 128;

    static constexpr std::int64_t maxPixels = 500'000'000;

    using Plane = std::shared_ptr<const Raster<std::uint8_t>>;

    /// `alpha` is empty or of the size of `colors`.
    explicit Photo(Raster<Color> colors, Raster<std::uint8_t> alpha = {});
    static Photo withSharedAlpha(Raster<Color> colors, Plane alpha);

    /// Empty if every pixel is opaque.
    static Plane planeOf(Raster<std::uint8_t> alpha);

    int width() const { return colors_->width(); }
    int height() const { return colors_->height(); }
    Box frame() const { return {0, 0, width(), height()}; }
    const Raster<Color>& colors() const { return *colors_; }

    /// Empty if every pixel is opaque.
    const Raster<std::uint8_t>& alpha() const { return *alpha_; }
    const Plane& sharedAlpha() const { return alpha_; }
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

    /// The values to cluster in place of the colours; null if there are none.
    const MappedBands* bands() const { return bands_.get(); }
    Photo withBands(std::shared_ptr<const MappedBands> bands) const;

    /// Its bands at a `step`th of their size: each sample is the mean of up to `taps` x `taps` that count.
    std::shared_ptr<const MappedBands> shrunkBands(int step, int taps) const;

    const ImageFacts& facts() const { return *facts_; }
    Photo withFacts(std::shared_ptr<const ImageFacts> facts) const;

    /// Every `step`th pixel of every `step`th row, from the top left corner.
    Photo thinned(int step) const;
    /// Each pixel is the mean of those of four that count, and counts if any does. It has no bands.
    Photo halved() const;

private:
    void setCoverage(Plane coverage);

    std::shared_ptr<const Raster<Color>> colors_;
    Plane alpha_;
    Plane coverage_;
    std::int64_t countedPixels_ = 0;
    std::shared_ptr<const MappedBands> bands_;
    std::shared_ptr<const ImageFacts> facts_ = std::make_shared<ImageFacts>();
};

} // namespace swarmseg
