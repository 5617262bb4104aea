#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/photo.h"
#include "core/engine/kernels/features.h"

#include <functional>
#include <stop_token>
#include <vector>

namespace swarmseg {

/// Sums over the pixels of one cluster or region. Distances are to its centre, in feature space.
struct PartSums {
    std::int64_t pixels = 0;
    std::array<std::int64_t, 3> color{}; ///< Of the sRGB channels.
    double distance = 0;
    double squaredDistance = 0;

    PartSums& operator+=(const PartSums& other);
};

struct LabelledPixels {
    LabelMap labels; ///< One more than the index of the nearest centre.
    std::vector<PartSums> sums;
};

/// The exact pass: labels every pixel and gathers every sum. `centres` holds up to `maxClusters` of them, one
/// after another. The result does not depend on the number of threads.
LabelledPixels labelPixels(const Photo& photo, const Features& features, std::span<const float> centres,
                           const std::stop_token& cancel = {});

/// The same sums for labels that are given, with a centre for each.
std::vector<PartSums> measurePixels(const Photo& photo, const Features& features,
                                    std::span<const float> centres, const ClassMap& given,
                                    const std::stop_token& cancel = {});

/// Has `features` describe each tile of a band of rows. `top` is a multiple of the tile's height.
void describeBand(const Photo& photo, const Features& features, int top,
                  const std::function<void(const Tile& tile, bool allCount)>& use);

} // namespace swarmseg
