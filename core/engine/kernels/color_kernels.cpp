#include "core/engine/kernels/color_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/color_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/engine/kernels/color_space-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

void convertInBatches(std::span<const Color> colors, ColorSpace space, float* coordinates, std::size_t stride)
{
    constexpr std::size_t batch = 64;
    HWY_ALIGN std::array<std::uint8_t, 3 * batch> srgb{};
    HWY_ALIGN std::array<float, 3 * batch> converted{};
    for (std::size_t first = 0; first < colors.size(); first += batch) {
        const std::size_t count = std::min(batch, colors.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                srgb[channel * batch + i] = colors[first + i][channel];
            }
        }
        toColorSpace<batch>(srgb.data(), space, converted.data());
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                coordinates[(first + i) * stride + channel] = converted[channel * batch + i];
            }
        }
    }
}

template <typename T>
HWY_INLINE void findBounds(const Tile& tile, std::size_t axis, const T* values)
{
    const hn::ScalableTag<T> d;
    auto low = hn::Load(d, values);
    auto high = low;
    for (std::size_t i = hn::Lanes(d); i < Tile::size; i += hn::Lanes(d)) {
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
    tile.lowest[axis] = least;
    tile.highest[axis] = greatest;
}

void convertLevelsInBatches(std::span<float> coordinates, ColorSpace space, std::size_t stride)
{
    constexpr std::size_t batch = 64;
    HWY_ALIGN std::array<float, 3 * batch> channels{};
    for (std::size_t first = 0; first < coordinates.size(); first += batch * stride) {
        const std::size_t count = std::min(batch, hwy::DivCeil(coordinates.size() - first, stride));
        for (std::size_t i = 0; i < 3 * count; ++i) {
            channels[i % 3 * batch + i / 3] = coordinates[first + i / 3 * stride + i % 3];
        }
        levelsToColorSpace<batch>(channels.data(), space);
        for (std::size_t i = 0; i < 3 * count; ++i) {
            coordinates[first + i / 3 * stride + i % 3] = channels[i % 3 * batch + i / 3];
        }
    }
}

void fillPlaces(const Tile& tile, float positionScale)
{
    const Floats d;
    const auto column = [points = tile.points](std::size_t axis) { return points + axis * Tile::size; };
    for (std::size_t x = 0; x < Tile::width; x += floatLanes) {
        const auto positions = hn::ConvertTo(d, hn::Iota(Ints(), tile.left + x)) * hn::Set(d, positionScale);
        for (std::size_t y = 0; y < Tile::height; ++y) {
            hn::Store(positions, d, column(0) + y * Tile::width + x);
        }
    }
    if (tile.left == 0) { // The rows stay the same along a band.
        for (std::size_t y = 0; y < Tile::height; ++y) {
            std::fill_n(column(1) + y * Tile::width, Tile::width,
                        static_cast<float>(tile.top + y) * positionScale);
        }
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
        tile.lowest[axis] = column(axis)[0];
        tile.highest[axis] = column(axis)[Tile::size - 1];
    }
}

void fillTile(const Tile& tile, ColorSpace space, float positionScale)
{
    fillPlaces(tile, positionScale);
    float* const colors = tile.points + 2 * Tile::size;
    toColorSpace<Tile::size>(tile.srgb, space, colors);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        if (space == ColorSpace::Rgb) {
            findBounds(tile, 2 + channel, tile.srgb + channel * Tile::size);
        } else {
            findBounds(tile, 2 + channel, colors + channel * Tile::size);
        }
    }
}

template <typename Sample>
HWY_INLINE void fillLevels(const Tile& tile, const Raster<Sample>& plane, ValueRange range,
                           float* HWY_RESTRICT levels)
{
    const Leveller<Sample> level(range);
    const int columns = std::min(Tile::width, plane.width() - tile.left);
    std::array<Sample, Tile::width> padded;
    for (int y = 0; y < Tile::height; ++y, levels += Tile::width) {
        const Sample* samples = plane.row(std::min(tile.top + y, plane.height() - 1)) + tile.left;
        if (columns < Tile::width) {
            std::fill(std::copy_n(samples, columns, padded.begin()), padded.end(), samples[columns - 1]);
            samples = padded.data();
        } else if (tile.left + 3 * Tile::width <= plane.width()) {
            __builtin_prefetch(samples + 2 * Tile::width);
        }
#pragma GCC unroll 1 // Unrolled first, it would not be vectorised.
        for (int x = 0; x < Tile::width; ++x) {
            levels[x] = level(samples[x]);
        }
    }
}

void fillTileFromBands(const Tile& tile, const MappedBands& mapped, ColorSpace space, float positionScale)
{
    fillPlaces(tile, positionScale);
    const std::vector<int>& clustered = mapped.mapping.clustered;
    float* const values = tile.points + 2 * Tile::size;
    float* column = values;
    for (const int band : clustered) {
        std::visit([&](const auto& plane)
                       HWY_ATTR { fillLevels(tile, plane, mapped.mapping.ranges.at(band), column); },
                   mapped.bands->planes[band]);
        column += Tile::size;
    }
    for (; column < values + 3 * Tile::size; column += Tile::size) {
        clustered.size() == 1 ? std::copy_n(values, Tile::size, column)
                              : std::fill_n(column, Tile::size, 0.0F);
    }
    levelsToColorSpace<Tile::size>(values, space);
    for (std::size_t axis = 2; axis < 2 + std::max<std::size_t>(clustered.size(), 3); ++axis) {
        findBounds(tile, axis, tile.points + axis * Tile::size);
    }
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(convertInBatches);
HWY_EXPORT(convertLevelsInBatches);
HWY_EXPORT(fillPlaces);
HWY_EXPORT(fillTile);
HWY_EXPORT(fillTileFromBands);

void convertColors(std::span<const Color> colors, ColorSpace space, float* coordinates, std::size_t stride)
{
    if (space != ColorSpace::Rgb) {
        HWY_DYNAMIC_DISPATCH(convertInBatches)(colors, space, coordinates, stride);
        return;
    }
    for (std::size_t i = 0; i < colors.size(); ++i) {
        std::ranges::copy(colors[i], coordinates + i * stride);
    }
}

void convertLevels(std::span<float> coordinates, ColorSpace space, std::size_t stride)
{
    if (space != ColorSpace::Rgb) {
        HWY_DYNAMIC_DISPATCH(convertLevelsInBatches)(coordinates, space, stride);
    }
}

void describeByPlace(const Tile& tile, float positionScale)
{
    HWY_DYNAMIC_DISPATCH(fillPlaces)(tile, positionScale);
}

void describeByPlaceAndBands(const Tile& tile, const MappedBands& mapped, ColorSpace space,
                             float positionScale)
{
    HWY_DYNAMIC_DISPATCH(fillTileFromBands)(tile, mapped, space, positionScale);
}

void describeByPlaceAndColor(const Tile& tile, ColorSpace space, float positionScale)
{
    HWY_DYNAMIC_DISPATCH(fillTile)(tile, space, positionScale);
}

} // namespace swarmseg
#endif
