#pragma once

#include "core/engine/image/photo.h"

#include <cmath>

namespace swarmseg {

/// From the lead of the best score over the next: 1 if the two classes are as likely, and 0 for certainty.
inline double doubtAtLead(double lead)
{
    return 2 / (1 + std::exp(lead));
}

/// How sure a model is of each pixel.
struct Confidence {
    static constexpr float stepsPerLead = 32;

    Raster<std::uint8_t> leads; ///< In those steps.

    static double doubtAtStep(int step) { return doubtAtLead(static_cast<float>(step) / stepsPerLead); }
    /// Over a sample of the pixels that count.
    double meanDoubt(const Photo& photo) const;
};

} // namespace swarmseg
