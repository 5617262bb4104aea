#pragma once

#include "core/engine/image/image_facts.h"
#include "core/formats/tiff/tiff_file.h"

#include <optional>
#include <string>

namespace swarmseg {

/// Gives `facts` the directory's place on the earth, and metres as its calibration; if it has any.
void readGeoreference(const TiffFile& tiff, ImageFacts& facts);

void writeGeoreference(const TiffFile& tiff, const Georeference& tags);

/// The value that GDAL's tag marks as no data.
std::optional<double> noDataOf(const TiffFile& tiff);
void writeNoData(const TiffFile& tiff, const std::string& value);

} // namespace swarmseg
