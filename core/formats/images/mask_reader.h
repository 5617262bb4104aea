#pragma once

#include "core/engine/marks/area_mask.h"

#include <filesystem>
#include <stop_token>

namespace swarmseg {

/// What a mask file shows of `photo`: its opaque part if it has transparency, else its light part. Throws a
/// `Failure` that names the file and the cause.
AreaMask readMask(const std::filesystem::path& file, const Photo& photo, const std::stop_token& cancel = {});

} // namespace swarmseg
