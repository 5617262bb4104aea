#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/photo.h"

#include <optional>
#include <stop_token>

namespace swarmseg {

/// How closely a picture in the colours of its classes follows the photo, over red, green and blue.
struct Fidelity {
    std::optional<double> psnr; ///< In decibels. None if the two are the same.
    std::optional<double> ssim; ///< None unless a window of 11 x 11 fits the pixels that have a class.
};

/// Slow: it looks at every pixel.
Fidelity fidelityOf(const Photo& photo, const ClassMap& classes, const std::stop_token& cancel = {});

} // namespace swarmseg
