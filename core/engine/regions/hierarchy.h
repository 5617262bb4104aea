#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/footprint.h"
#include "core/engine/kernels/features.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace swarmseg {

class TextureField;
struct Merge;
struct PhotoPieces;

/// The regions at one level of detail, numbered from dark to light.
struct RegionCut {
    std::vector<ClassId> regionOfPiece; ///< By the number of the piece; the place of 0 holds 0.
    std::vector<Footprint> footprints;  ///< That of region n is at n - 1.
};

/// The regions of a photo at every level of detail: its pieces, and the order in which they merge.
class Hierarchy {
public:
    /// `centres` are those of the clusters to build on, and `features` are for the pieces' small copy.
    Hierarchy(std::shared_ptr<const PhotoPieces> pieces, const TextureField& texture,
              const Features& features, std::span<const float> centres);
    ~Hierarchy();

    const PhotoPieces& pieces() const { return *pieces_; }
    /// The mean colour of each of those clusters.
    const std::vector<Color>& clusterColors() const { return clusterColors_; }
    /// `detail` runs from 0 to 100, and more of it only ever splits regions. Those below `minimumSize` pixels
    /// join a neighbour. Quick: it touches no pixel.
    RegionCut cut(double detail, std::int64_t minimumSize = 0) const;

private:
    std::shared_ptr<const PhotoPieces> pieces_;
    std::vector<Color> clusterColors_;
    std::vector<Merge> merges_;
};

} // namespace swarmseg
