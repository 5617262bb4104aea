#pragma once

#include "core/engine/image/photo.h"

#include <cmath>
#include <numbers>
#include <string>

namespace swarmseg {

/// What a taught model reads of each pixel. A channel is a logarithm, so more light adds the same to every
/// pixel. Those of a colour are its brightness, red over green, and blue over green.
struct Channels {
    int count = 0;
    bool isColor = false;

    /// A photo without any colour has one.
    static Channels of(const Photo& photo);
    bool operator==(const Channels&) const = default;

    /// Completes "it is": "in colour", "grey" or "made of 5 bands".
    std::string description() const;
};

/// With it, the logarithm of an sRGB level is that of the light itself.
constexpr float levelOffset = 14;

/// Of a level from 0 to 255.
inline float logOfLevel(float level)
{
    return std::log(level + levelOffset);
}

inline float levelOfLog(float log)
{
    return std::exp(log) - levelOffset;
}

/// What one stop more light adds to such a logarithm: sRGB's exponent is 2.4.
constexpr float logStop = std::numbers::ln2_v<float> / 2.4F;

} // namespace swarmseg
