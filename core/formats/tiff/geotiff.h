#pragma once

#include "core/engine/image/image_facts.h"
#include "core/formats/tiff/tiff_file.h"

#include <array>
#include <optional>
#include <string>

namespace swarmseg {

/// Gives `facts` the directory's place on the earth, and metres as its calibration; if it has any.
void readGeoreference(const TiffFile& tiff, ImageFacts& facts);

/// Where the corners of pixels lie on a map.
struct MapFrame {
    /// East is [0] x + [1] y + [2], and north is [3] x + [4] y + [5].
    std::array<double, 6> toMap{1, 0, 0, 0, 1, 0};
    std::optional<int> epsg = std::nullopt; ///< The code of the map's coordinate system, if it has one.
};

/// None without a regular grid.
std::optional<MapFrame> mapFrameOf(const Georeference& tags);

void writeGeoreference(const TiffFile& tiff, const Georeference& tags);

/// The descriptions that GDAL's metadata gives the bands. Those that have none get an empty one.
std::vector<std::string> gdalBandNames(const TiffFile& tiff);

/// The value that GDAL's tag marks as no data.
std::optional<double> noDataOf(const TiffFile& tiff);
void writeNoData(const TiffFile& tiff, const std::string& value);

} // namespace swarmseg
