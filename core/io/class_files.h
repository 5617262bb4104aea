#pragma once

#include "core/classes/class_edits.h"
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

} // namespace swarmseg
