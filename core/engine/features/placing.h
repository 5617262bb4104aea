#pragma once

#include "core/engine/kernels/features.h"

#include <algorithm>

namespace swarmseg {

/// The first two axes of every pixel's point: its x and y.
struct Placing {
    static constexpr std::size_t axes = 2;

    float scale = 0;
    float emphasis = 0; ///< How much a place counts once every axis is standardised.

    /// For a copy of the photo whose pixels are `step` apart.
    Placing shrunk(int step) const { return {scale * static_cast<float>(step), emphasis}; }

    std::vector<float> emphasisAmong(std::size_t dimensions) const
    {
        std::vector<float> weights(dimensions, 1);
        std::fill_n(weights.begin(), axes, emphasis);
        return weights;
    }

    /// With 0 on all other axes.
    std::vector<float> pointsAt(std::span<const PixelPlace> places, std::size_t dimensions) const
    {
        std::vector<float> points(places.size() * dimensions);
        for (std::size_t index = 0; index < places.size(); ++index) {
            points[index * dimensions] = static_cast<float>(places[index].x) * scale;
            points[index * dimensions + 1] = static_cast<float>(places[index].y) * scale;
        }
        return points;
    }
};

} // namespace swarmseg
