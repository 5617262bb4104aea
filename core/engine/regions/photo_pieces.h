#pragma once

#include "core/engine/image/band_sums.h"
#include "core/engine/image/footprint.h"
#include "core/engine/regions/watershed.h"

#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

namespace swarmseg {

/// A photo cut along its edges. This does not depend on any clustering, so runs share it.
struct PhotoPieces {
    Photo small;   ///< The copy on which the pieces were found, and on which they merge.
    int shrinking; ///< Its pixels are squares of this many.
    Cues cues;
    Pieces onSmall;
    std::shared_ptr<const PieceMap> map; ///< At full size.
    std::vector<Footprint> footprints;   ///< Likewise.
    /// If the photo has bands: how they are clustered, and their sums in each piece.
    std::optional<std::pair<BandMapping, BandSums>> values = std::nullopt;
};

/// Borders are smoothed over `smoothing` pixels.
PhotoPieces piecesOf(const Photo& photo, int smoothing, const std::stop_token& cancel = {});

} // namespace swarmseg
