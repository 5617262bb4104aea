#include "core/engine/features/level_features.h"

#include "core/engine/kernels/color_kernels.h"

namespace swarmseg {

LevelFeatures::LevelFeatures(const Photo& photo, const Placing& placing)
    : placing_(placing),
      levels_(ColorSpace::Rgb, {}, PixelFeatures::dimensionsOf(photo)),
      levelCount_(photo.bands() != nullptr ? std::ssize(photo.bands()->mapping.clustered) : 3)
{
}

void LevelFeatures::describe(const Photo& photo, const Tile& tile) const
{
    alignas(64) thread_local std::array<float, maxDimensions * Tile::size> levels;
    std::array<float, maxDimensions> unusedBounds;
    levels_.describe(
        photo, {tile.left, tile.top, tile.srgb, levels.data(), unusedBounds.data(), unusedBounds.data()});

    describeByPlace(tile, placing_.scale);
    const auto count = static_cast<Eigen::Index>(dimensions() - Placing::axes);
    auto values = Eigen::ArrayXXf::Map(tile.points + Placing::axes * Tile::size, Tile::size, count);
    derive(Eigen::ArrayXXf::Map(&levels[Placing::axes * Tile::size], Tile::size, levelCount_), values);
    Eigen::ArrayXf::Map(tile.lowest + Placing::axes, count) = values.colwise().minCoeff();
    Eigen::ArrayXf::Map(tile.highest + Placing::axes, count) = values.colwise().maxCoeff();
}

std::vector<float> LevelFeatures::describe(const Photo& photo, std::span<const PixelPlace> places) const
{
    const auto beyondPlace = [&](std::vector<float>& points, std::size_t axes) {
        const auto rows = static_cast<Eigen::Index>(axes);
        return Eigen::ArrayXXf::Map(points.data(), rows, std::ssize(places)).bottomRows(rows - Placing::axes);
    };
    std::vector<float> plain = levels_.describe(photo, places);
    Eigen::ArrayXXf levels = beyondPlace(plain, levels_.dimensions()).topRows(levelCount_).transpose();
    Eigen::ArrayXXf values(places.size(), dimensions() - Placing::axes);
    derive(levels, values);
    std::vector<float> points = placing_.pointsAt(places, dimensions());
    beyondPlace(points, dimensions()) = values.transpose();
    return points;
}

GreyFeatures::GreyFeatures(const Photo& photo, const Placing& placing)
    : LevelFeatures(photo, placing),
      isColor_(levelCount() == 3 && (photo.bands() == nullptr || photo.bands()->isColor())),
      isWhole_(photo.bands() == nullptr)
{
}

void GreyFeatures::derive(Columns levels, Columns values) const
{
    auto grey = values.col(0);
    if (isColor_) {
        grey = (lumaWeights[0] * levels.col(0) + lumaWeights[1] * levels.col(1) +
                lumaWeights[2] * levels.col(2)) /
               1000;
    } else {
        grey.setZero();
        for (const auto level : levels.colwise()) {
            grey += level / static_cast<float>(levels.cols());
        }
    }
    if (isWhole_) {
        grey = (grey + 0.5F).cast<int>().cast<float>();
    }
}

void ChromaFeatures::derive(Columns levels, Columns values) const
{
    // With this added, sRGB is a pure power of the light, so that exposure scales all levels alike. It also
    // keeps the noise of dark pixels from passing for a strong colour.
    constexpr float srgbOffset = 0.055F * 255;
    constexpr float neutral = 128;
    values = levels.max(0) + srgbOffset;
    auto sums = levels.col(0);
    sums.setZero();
    for (const auto value : values.colwise()) {
        sums += value;
    }
    // Rounded to a fine step, or the last bits of the division would tell one grey from another.
    constexpr float stepsInLevel = 64;
    sums = stepsInLevel * neutral * static_cast<float>(values.cols()) / sums;
    values = (values.colwise() * sums + 0.5F).cast<int>().cast<float>() / stepsInLevel;
}

} // namespace swarmseg
