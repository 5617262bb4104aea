#pragma once

#include "core/engine/image/image.h"
#include "core/formats/files/open_file.h"
#include "core/formats/images/page_request.h"

#include <optional>
#include <string>

namespace swarmseg {

/// Decodes a page with that loader of libvips. `facts` are those of a TIFF, which the caller has read; of any
/// other file they are taken from libvips. Throws `Refusal`.
Image readWithVips(const OpenFile& file, const std::string& loader, const PageRequest& request,
                   const std::optional<ImageFacts>& facts = std::nullopt);

} // namespace swarmseg
