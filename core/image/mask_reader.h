#pragma once

#include "core/image/photo.h"

#include <filesystem>
#include <stop_token>

namespace swarmseg {

/// The photo with only that part counted which the mask file shows: its opaque part if it has transparency,
/// else its light part. Throws a `Failure` that names the file and the cause.
Photo withMaskFile(const Photo& photo, const std::filesystem::path& file, const std::stop_token& cancel = {});

} // namespace swarmseg
