#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/photo.h"

namespace swarmseg {

/// Over the red, green and blue of a photo and of its classes' colours.
struct SimilaritySums {
    double squaredError = 0;
    double samples = 0;    ///< Three for each pixel that counts.
    double similarity = 0; ///< The SSIM of each window.
    double windows = 0;    ///< Three for each window that lies wholly on pixels that count.

    SimilaritySums& operator+=(const SimilaritySums& other);
};

/// Of the pixels of some rows, and of the windows whose top row is among them. A pixel counts if it has a
/// class.
SimilaritySums similaritySums(const Photo& photo, const ClassMap& classes, Interval rows);

} // namespace swarmseg
