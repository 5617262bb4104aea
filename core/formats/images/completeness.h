// Some decoders fill in what is missing, and the filling would become a class. These throw `Refusal`.
#pragma once

#include "core/formats/files/open_file.h"

#include <cstdint>

namespace swarmseg {

/// Unless all that libjpeg warns of in it is harmless. It decodes the file again.
void requireWholeJpeg(const OpenFile& file);

void requireWholePnm(const OpenFile& file, std::int64_t width, std::int64_t height);

/// For HEIC and AVIF, which are a list of boxes.
void requireWholeBoxes(const OpenFile& file);

} // namespace swarmseg
