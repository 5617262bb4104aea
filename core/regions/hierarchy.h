#pragma once

#include "core/image/class_map.h"
#include "core/image/footprint.h"
#include "core/kernels/pixel_features.h"

#include <memory>

namespace swarmseg {

struct Merge;
struct PhotoPieces;

/// Regions, numbered from dark to light.
struct Regions {
    ClassMap map; ///< In their mean colours.
    std::vector<Footprint> footprints;
};

/// The regions of a photo at every level of detail: its pieces, and the order in which they merge.
class Hierarchy {
public:
    /// `centres` are those of the colour classes to build on.
    Hierarchy(std::shared_ptr<const PhotoPieces> pieces, PixelFeatures features,
              std::span<const float> centres);
    ~Hierarchy();

    /// `detail` runs from 0 to 100, and more of it only ever splits regions. Those below `leastSize` pixels
    /// join a neighbour. Quick: it touches no pixel.
    Regions cut(double detail, std::int64_t leastSize = 0) const;

private:
    std::shared_ptr<const PhotoPieces> pieces_;
    std::vector<Merge> merges_;
};

} // namespace swarmseg
