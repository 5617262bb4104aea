#pragma once

#include "core/engine/counting/counted_objects.h"

#include <QPainter>

namespace swarmseg {

/// Writes each object's number on it, in the painter's font, where there is room for that. `toPainter` maps
/// the photo, of which `visible` shows.
void paintObjectNumbers(QPainter& painter, const CountedObjects& objects, const QTransform& toPainter,
                        const QRectF& visible);

} // namespace swarmseg
