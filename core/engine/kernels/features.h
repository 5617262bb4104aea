#pragma once

#include "core/engine/image/photo.h"

#include <cstdint>
#include <span>
#include <vector>

namespace swarmseg {

/// The column and row of a pixel.
struct PixelPlace {
    int x;
    int y;
};

/// A small part of a photo as points. Its arrays are aligned for any vector, and belong to the exact pass,
/// which moves one tile from left to right along each band of rows.
struct Tile {
    static constexpr int width = 32;
    static constexpr int height = 16;
    static constexpr std::size_t size = std::size_t{width} * height;

    int left = 0;
    int top = 0;
    /// `size` values for one channel after another. Beyond the photo, its last row and column repeat.
    const std::uint8_t* srgb = nullptr;
    float* points = nullptr; ///< `size` values for one axis after another.
    float* lowest = nullptr; ///< With `highest`, a box around the points.
    float* highest = nullptr;
};

/// Turns pixels into points, a tile or a sample at a time, so that no photo is ever expanded into floats.
class Features {
public:
    static constexpr std::size_t maxDimensions = 72;

    virtual ~Features() = default;

    virtual std::size_t dimensions() const = 0;

    /// How much each axis counts once it is standardised.
    virtual std::vector<float> emphasis() const = 0;
    /// Fills the tile's points and their box.
    virtual void describe(const Photo& photo, const Tile& tile) const = 0;
    /// The very same points as in a tile, one after another.
    virtual std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const = 0;
};

} // namespace swarmseg
