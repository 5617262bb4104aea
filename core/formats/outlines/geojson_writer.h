#pragma once

#include "core/formats/outlines/outline_set.h"
#include "core/formats/tiff/geotiff.h"

namespace swarmseg {

/// A feature for each outline. Its polygons are valid by the rules of the OGC, and their area is that of its
/// pixels.
void writeGeoJson(QIODevice& device, const OutlineSet& outlines, const MapFrame& frame,
                  const std::stop_token& cancel);

} // namespace swarmseg
