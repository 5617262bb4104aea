#pragma once

#include "core/engine/image/shapes.h"

namespace swarmseg {

/// In some unit of length.
struct PixelSize {
    double width = 1;
    double height = 1;
};

/// The size and form of an object, as ImageJ's Analyze Particles defines them.
struct Geometry {
    double pixels;
    double area;
    double perimeter; ///< Along the outer sides of the pixels, with the corners cut.
    double diameter;  ///< Of the disc that has its area.
    double feret;     ///< The greatest distance between two of its corners.
    double minFeret;  ///< The narrowest gap that it fits through.
    double majorAxis; ///< Of the ellipse that has its area, and its ratio of second moments.
    double minorAxis;
    double circularity; ///< 4π area / perimeter², but at most 1.
    double roundness;   ///< The minor axis over the major.
    double solidity;    ///< Its area over that of its convex hull.
    // These are in pixels, from the top left corner of the photo.
    double x;
    double y;
    double left;
    double top;
    double width;
    double height;
};

Geometry geometryOf(Shape shape, PixelSize pixel = {});

} // namespace swarmseg
