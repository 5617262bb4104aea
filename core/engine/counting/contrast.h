#pragma once

#include "core/engine/counting/count_plan.h"
#include "core/engine/image/photo.h"

#include <stop_token>

namespace swarmseg {

/// How far each pixel stands out from the backdrop, whichever way the objects differ from it.
struct Contrast {
    /// Steps of `values` for each of the 255 levels from black to white.
    static constexpr float stepsPerLevel = 64;

    /// Slightly blurred, and 0 where a pixel differs the other way or does not count.
    Raster<std::uint16_t> values;
    float threshold; ///< Between the backdrop and the objects, over the photo as a whole.
    float noise;     ///< What the backdrop itself may reach.
};

Contrast contrastOf(const Photo& photo, ObjectRules::Shade shade, const std::stop_token& cancel);

} // namespace swarmseg
