#pragma once

#include "core/engine/classes/class_grid.h"
#include "core/engine/teaching/photo_description.h"

namespace swarmseg {

/// A pixel whose class is known.
struct TaughtPixel {
    static constexpr int noStroke = -1;

    ClassId id;
    /// The number of the connected patch of paint that it lies in, or `noStroke` if it is from the start.
    int stroke;
    double weight;
};

/// All that a model needs of one photo. It is small, whatever the size of the photo and of the strokes.
struct Lesson {
    Channels channels = {};
    std::vector<TaughtPixel> examples = {};
    Descriptions descriptions = {}; ///< Of those.
    Descriptions anywhere = {};     ///< Of pixels from all over the photo, painted or not.
    double paintedShare = 0;

    /// How many examples of each class a lesson may have, if there are that many lessons.
    static int quotaAmong(std::size_t lessons);

    /// Paint of class 0 teaches nothing. `start` is empty, or holds classes that count until strokes say
    /// otherwise.
    static Lesson of(const PhotoDescription& photo, const PaintLayer& paint, const ClassGrid& start,
                     int quota);
};

} // namespace swarmseg
