#pragma once

#include "core/engine/image/photo.h"

#include <Eigen/Core>

namespace swarmseg {

using Field = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// What each pixel of a small photo says about borders. What is left out of the photo says nothing.
struct Cues {
    static constexpr int textureLevels = 16;

    std::array<Field, 3> lab; ///< CIE's own units.
    Field gradient;           ///< Of the colour.
    Field texture;            ///< How busy the lightness is, as a level from 0.
    Field border;             ///< How much it looks like the border of an object.
};

Cues cuesOf(const Photo& photo);

} // namespace swarmseg
