#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/photo.h"
#include "core/formats/files/output_file.h"

namespace swarmseg {

/// A segmentation of `photo` to score against. Each index, grey value or colour of the picture is a region,
/// and what is transparent counts nowhere. Throws a `Failure` that names the file and the cause.
ClassMap readTruth(const Path& file, const Photo& photo);

} // namespace swarmseg
