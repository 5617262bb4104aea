#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/classes/scale.h"
#include "core/formats/files/provenance.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// A row of a table of classes.
struct ClassRow {
    ClassId id; ///< 0 for an excluded area.
    std::string name;
    std::string color;
    std::int64_t pixels;
    std::optional<std::int64_t> ofPixels; ///< What its share is of.
    std::string within;                   ///< The name of an area; empty for all that counts.
    std::optional<Footprint> footprint = std::nullopt;
    std::vector<double> bandMeans = {};
};

/// One for each class that is not left out, the same again for each counted area, and one for each excluded.
std::vector<ClassRow> rowsOf(const Legend& legend);

/// Those rows: size and colour, for a region its place, and with areas which one it is within.
std::string classesCsv(const Legend& legend, const std::optional<Scale>& scale,
                       const std::optional<Provenance>& provenance = std::nullopt);

/// What that table shares with the one of a batch.
inline constexpr std::array sizeColumns{"class",     "name", "pixels",    "percent",
                                        "of_pixels", "area", "area_unit", "color"};
void addSizeCells(CsvWriter& csv, const ClassRow& row, const std::optional<Scale>& scale);

/// Likewise: a column "mean_NAME" for each band.
void addMeanColumns(CsvWriter& csv, const std::vector<std::string>& bandNames);
void addMeanCells(CsvWriter& csv, const ClassRow& row, std::size_t bandCount);

} // namespace swarmseg
