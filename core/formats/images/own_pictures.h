// Pictures that SwarmSeg writes say so, so that a batch does not take them for photos.
#pragma once

#include "core/formats/files/file_names.h"

#include <string_view>

namespace swarmseg {

inline constexpr std::string_view writerKey = "Software";
inline constexpr std::string_view writerName = "SwarmSeg";

/// Whether it is a PNG, a JPEG or a TIFF of labels that SwarmSeg wrote.
bool isOwnPicture(const Path& file);

} // namespace swarmseg
