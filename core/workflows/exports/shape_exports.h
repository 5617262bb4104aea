#pragma once

#include "core/workflows/exports/exports.h"

namespace swarmseg {

/// The classes as curves, as polygons, and for print.
std::vector<Export> shapeExports();

/// Whether it ends in .svg or .pdf.
bool isShapesName(const Path& file);
void exportShapes(const Path& file, const ExportJob& job);

/// Those of the exports that `writeOutlines` writes.
inline const std::vector<std::string> outlineFilters{"GeoJSON (*.geojson)", "ImageJ ROI set (*.zip)"};

} // namespace swarmseg
