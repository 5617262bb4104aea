#pragma once

#include "core/engine/image/mask.h"
#include "core/engine/marks/area_mask.h"

namespace swarmseg {

/// Takes the thing at that pixel.
struct Click {
    Corner pixel; ///< Its top left corner.

    bool operator==(const Click&) const = default;
};

/// A box or a lasso. To keep, it takes the object within it; to remove, it takes all within it.
struct Loop {
    Polygon corners;

    bool operator==(const Loop&) const = default;
};

/// Takes the things that these pixels lie on.
struct Scribble {
    Mask pixels;

    bool operator==(const Scribble&) const = default;
};

/// Takes just these pixels.
struct Patch {
    Mask pixels;

    bool operator==(const Patch&) const = default;
};

/// Swaps the object and its backdrop.
struct Inversion {
    bool operator==(const Inversion&) const = default;
};

/// Empties the object, and ends its earlier marks.
struct Restart {
    bool operator==(const Restart&) const = default;
};

/// One step in selecting an object, in the photo's pixels. Each builds on what those before it gave.
struct Mark {
    using Shape = std::variant<Click, Loop, Scribble, Patch, Inversion, Restart>;

    Shape shape;
    bool keeps = true; ///< Else it removes.
    ClassId object = 1;

    bool operator==(const Mark&) const = default;
};

using Marks = std::vector<Shared<Mark>>;

/// What is done to the border of an object after all its marks. Both are in pixels.
struct EdgeFinish {
    static constexpr int maxDistance = 100;

    int grow = 0; ///< Negative to shrink.
    int feather = 0;

    bool operator==(const EdgeFinish&) const = default;
};

} // namespace swarmseg
