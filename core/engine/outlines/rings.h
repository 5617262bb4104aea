#pragma once

#include "core/engine/image/shapes.h"
#include "core/engine/marks/area_mask.h"

namespace swarmseg {

/// The exact borders of a shape along the sides of its pixels, each as the corners at which it turns. They
/// have the shape on their right: clockwise on the screen around it, and the other way around a hole. Pixels
/// that touch at a corner share a ring. The first ring is an outer one.
std::vector<Polygon> ringsOf(Shape shape);

/// Calls `work(corner, way)` for each side of a pixel along a ring. `way` leads from that corner to the next.
template <typename Work>
void forEachStep(const Polygon& ring, const Work& work)
{
    Corner at = ring.back();
    for (const Corner turn : ring) {
        const Corner way{std::clamp(turn.x - at.x, -1, 1), std::clamp(turn.y - at.y, -1, 1)};
        for (; at != turn; at = {at.x + way.x, at.y + way.y}) {
            work(at, way);
        }
    }
}

/// Positive for an outer ring, and negative for that of a hole.
double polygonAreaOf(const Polygon& ring);

/// Around the corners of its pixels, clockwise on the screen.
Polygon convexHullOf(Shape shape);
/// Its area over that of its convex hull.
double solidityOf(Shape shape);

} // namespace swarmseg
