#pragma once

#include "core/engine/image/photo.h"

#include <stop_token>
#include <vector>

namespace swarmseg {

/// The grey levels that the counted pixels of a photo have, as `GreyFeatures` gives them.
struct GreyHistogram {
    struct Bin {
        double level;
        double pixels;
    };

    std::vector<Bin> bins; ///< By rising level; none is empty.
    /// The squared distances of the pixels from the levels of their bins. A bin is narrower than a step of 16
    /// bits, so this is 0 unless the levels are finer than that.
    double scatterWithin = 0;
};

/// Slow: it looks at every pixel.
GreyHistogram greyHistogramOf(const Photo& photo, const std::stop_token& cancel = {});

} // namespace swarmseg
