#pragma once

namespace swarmseg {

/// What a taught model makes of a photo that is brighter, darker or tinted.
enum class Light {
    Auto,    ///< It varies in colour photos, unless they are mostly black, as in fluorescence.
    Varies,  ///< The same things are to be found all the same. Only colour photos allow for that.
    Measured ///< Brightness is what tells classes apart, and counts as it is.
};

} // namespace swarmseg
