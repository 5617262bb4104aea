#pragma once

#include "core/engine/image/photo.h"

#include <filesystem>

namespace swarmseg {

/// The pixels of each class in a picture of strokes on `photo`: that of class n is at n - 1. A pixel's index
/// or grey value is its class, and 0 or transparency is unmarked. `legend` tells the user what the classes
/// mean. Throws a `Failure` that names the file and the cause.
std::vector<Mask> readStrokes(const std::filesystem::path& file, const Photo& photo, int classCount,
                              const std::string& legend);

/// Likewise for any classes from 1 to 255.
PaintLayer readPaint(const std::filesystem::path& file, const Photo& photo);

} // namespace swarmseg
