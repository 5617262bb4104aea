#pragma once

#include "core/engine/image/image.h"
#include "core/formats/files/file_names.h"
#include "core/formats/images/page_request.h"

#include <stop_token>

namespace swarmseg {

/// Reads one page of a file, whatever its name says it is. Throws a `Failure` that names the file and the
/// cause.
Image readImage(const Path& file, const PageRequest& request = {});

/// The first page, with every choice left open.
Photo readPhoto(const Path& file, const std::stop_token& cancel = {});

} // namespace swarmseg
