#pragma once

#include "core/classes/class_edits.h"
#include "core/classes/recipe.h"
#include "core/io/csv_writer.h"
#include "core/io/output_file.h"
#include "core/render/scene.h"

namespace swarmseg {

/// A GIMP palette, or a hex colour on each line, perhaps with a name after it. Throws a `Failure` that names
/// the file and the line.
std::vector<ClassStyle> readPalette(const Path& file);

/// Throws `InvalidSetting` unless the name ends in .gpl, .css, .json or .png.
void checkPaletteName(const Path& file);

/// The classes that are not left out, in the format that the name's ending says.
void writePalette(const Path& file, const Legend& legend);

enum class ClassPicture { Mask, CutOut };

/// A PNG for each class that is not left out, such as "2-leaf-mask.png". `scene` has the legend's classes.
void writeClassPictures(const Path& folder, ClassPicture kind, const Scene& scene, const Legend& legend,
                        const std::vector<Path>& inputs, const std::stop_token& cancel = {});

/// One PNG for the chosen classes together.
void writeClassPicture(const Path& file, ClassPicture kind, const Scene& scene,
                       const std::vector<ClassId>& chosen, const std::stop_token& cancel = {});

/// A row for each class that is not left out: its area and colour, and for a region its place.
std::string classesCsv(const Legend& legend, const std::optional<Scale>& scale);

/// What that table shares with the one of a batch.
inline constexpr std::array areaColumns{"class",     "name", "pixels",    "percent",
                                        "of_pixels", "area", "area_unit", "color"};
void addAreaCells(CsvWriter& csv, const Legend& legend, ClassId id, const std::optional<Scale>& scale);

} // namespace swarmseg
