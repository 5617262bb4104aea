#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/kernels/features.h"

#include <limits>
#include <vector>

namespace swarmseg {

/// The classes of a photo at the points of a coarse grid. A new run is matched to them by where its clusters
/// or regions lie, so that a class keeps its meaning whatever the settings are.
struct ClassGrid {
    /// Where the photo was never labelled. A point of no lasting class holds 0.
    static constexpr ClassId unseen = std::numeric_limits<ClassId>::max();

    int width = 0; ///< Of the photo.
    int height = 0;
    std::vector<ClassId> points = {}; ///< Row after row.

    bool operator==(const ClassGrid&) const = default;

    /// With every point unseen.
    static ClassGrid over(int width, int height);
    bool fits(const ClassMap& map) const
    {
        return !points.empty() && map.width() == width && map.height() == height;
    }
    /// The labels of a map at the same points.
    std::vector<ClassId> sample(const ClassMap& map) const;
    /// The pixel of each point.
    std::vector<PixelPlace> places() const;
    /// How many points a photo of this size has.
    std::size_t pointCount() const;
};

} // namespace swarmseg
