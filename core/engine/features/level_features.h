#pragma once

#include "core/engine/features/pixel_features.h"

#include <Eigen/Core>

namespace swarmseg {

/// A pixel as its place, and values that follow from its levels of red, green and blue, or of its bands.
class LevelFeatures : public Features {
public:
    LevelFeatures(const Photo& photo, const Placing& placing);

    std::vector<float> emphasis() const final { return placing_.emphasisAmong(dimensions()); }
    void describe(const Photo& photo, const Tile& tile) const final;
    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const final;

protected:
    /// A row for each pixel.
    using Columns = Eigen::Ref<Eigen::ArrayXXf>;

    /// How many levels a pixel has.
    Eigen::Index levelCount() const { return levelCount_; }
    /// It may overwrite `levels`.
    virtual void derive(Columns levels, Columns values) const = 0;

private:
    Placing placing_;
    PixelFeatures levels_;
    Eigen::Index levelCount_;
};

/// The luma of a colour by ITU-R BT.601, or the mean of other bands. That of an 8-bit photo is whole.
class GreyFeatures final : public LevelFeatures {
public:
    /// In thousandths. Whole weights keep the sum exact.
    static constexpr std::array<int, 3> lumaWeights{299, 587, 114};

    GreyFeatures(const Photo& photo, const Placing& placing);

    std::size_t dimensions() const override { return Placing::axes + 1; }

private:
    void derive(Columns levels, Columns values) const override;

    bool isColor_;
    bool isWhole_;
};

/// Each level against the mean of all, which more or less light leaves as it is.
class ChromaFeatures final : public LevelFeatures {
public:
    using LevelFeatures::LevelFeatures;

    std::size_t dimensions() const override { return Placing::axes + levelCount(); }

private:
    void derive(Columns levels, Columns values) const override;
};

} // namespace swarmseg
