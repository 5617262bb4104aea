#pragma once

#include "core/engine/image/image.h"
#include "core/formats/files/open_file.h"
#include "core/formats/images/page_request.h"

namespace swarmseg {

/// Throws `Refusal`.
Image readTiff(const OpenFile& file, const PageRequest& request);

} // namespace swarmseg
