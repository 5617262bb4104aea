#pragma once

#include "core/engine/classes/legend.h"
#include "core/formats/files/output_file.h"

#include <vector>

namespace swarmseg {

/// A GIMP palette, or a hex colour on each line, perhaps with a name after it. Throws a `Failure` that names
/// the file and the line.
std::vector<ClassStyle> readPalette(const Path& file);

/// Throws `InvalidSetting` unless the name ends in .gpl, .css, .json or .png.
void checkPaletteName(const Path& file);
/// The classes that are not left out, in the format that the name's ending says.
void writePalette(const Path& file, const Legend& legend);

} // namespace swarmseg
