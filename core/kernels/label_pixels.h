#pragma once

#include "core/image/class_map.h"
#include "core/image/photo.h"
#include "core/kernels/pixel_features.h"

#include <stop_token>
#include <vector>

namespace swarmseg {

/// Sums over the pixels of one class. Distances are to its centre, in feature space.
struct ClassSums {
    std::int64_t pixels = 0;
    std::array<std::int64_t, 3> color{}; ///< Of the sRGB channels.
    double distance = 0;
    double squaredDistance = 0;

    ClassSums& operator+=(const ClassSums& other);
};

struct LabelledPixels {
    LabelMap labels; ///< One more than the index of the nearest centre.
    std::vector<ClassSums> classes;
};

/// The exact pass: labels every pixel and gathers every sum. `centres` holds up to `maxClasses` of them, one
/// after another. The result does not depend on the number of threads.
LabelledPixels labelPixels(const Photo& photo, const PixelFeatures& features, std::span<const float> centres,
                           const std::stop_token& cancel = {});

/// The same sums for classes that are given, with a centre for each.
std::vector<ClassSums> measurePixels(const Photo& photo, const PixelFeatures& features,
                                     std::span<const float> centres, const ClassMap& given,
                                     const std::stop_token& cancel = {});

} // namespace swarmseg
