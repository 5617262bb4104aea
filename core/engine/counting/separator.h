#pragma once

#include "core/engine/counting/contrast.h"
#include "core/engine/image/shapes.h"

namespace swarmseg {

/// Objects as the rules give them, before any mark or limit.
struct SeparateObjects {
    Shapes shapes;          ///< In reading order.
    double typicalArea = 0; ///< In pixels.
};

/// Turns the foreground of a photo into objects: it fills holes, parts clumps and drops specks.
struct Separator {
    const Photo& photo;
    const ObjectRules& rules;
    const Contrast* contrast; ///< Null if the foreground is a class.
    /// Whether a pixel outside the foreground is backdrop, and not some other part of an object.
    std::function<bool(int x, int y)> showsBackdrop;
    std::stop_token cancel;

    /// That of the rules, or else from a few hundred clumps that are parted at their clear necks. It is 0 if
    /// there is nothing but noise.
    double typicalAreaOf(Shape foreground) const;
    SeparateObjects separate(Shape foreground, double typicalArea) const;

private:
    bool isGapBetweenObjects(Shape hole) const;
    /// Without those that are noise.
    std::vector<Shape> telling(const Shapes& clumps) const;
};

/// Whether it touches the photo's frame, or a pixel that does not count.
bool isOnEdge(Shape shape, const Photo& photo);

} // namespace swarmseg
