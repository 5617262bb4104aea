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
class Separator {
public:
    /// `contrast` is null if the foreground is a class. `showsBackdrop` tells whether a pixel outside the
    /// foreground is backdrop, and not some other part of an object.
    Separator(const Photo& photo, const ObjectRules& rules, const Contrast* contrast,
              std::function<bool(int x, int y)> showsBackdrop, std::stop_token cancel);

    /// Without the pixels that do not count.
    std::vector<PixelRun> counted(std::vector<PixelRun> shape) const;

    /// That of the rules, or else from a few hundred clumps that are parted at their clear necks. It is 0 if
    /// there is nothing but noise.
    double typicalAreaOf(Shape foreground) const;
    SeparateObjects separate(Shape foreground, double typicalArea) const;

private:
    bool isGapBetweenObjects(Shape hole) const;
    std::vector<Shape> withoutNoise(const Shapes& clumps) const;
    Shapes withOwnHolesFilled(const Shapes& objects, double largestHole) const;

    const Photo& photo_;
    const ObjectRules& rules_;
    const Contrast* contrast_;
    std::function<bool(int x, int y)> showsBackdrop_;
    std::stop_token cancel_;
    Mask countedPixels_;
};

/// Whether it touches the photo's frame, or a pixel that does not count.
bool isOnEdge(Shape shape, const Photo& photo);

} // namespace swarmseg
