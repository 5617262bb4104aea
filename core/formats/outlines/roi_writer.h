#pragma once

#include "core/formats/outlines/outline_set.h"

namespace swarmseg {

/// A zip archive with a ROI for each outline, as ImageJ's ROI Manager saves one.
void writeRoiSet(QIODevice& device, const OutlineSet& outlines, const std::stop_token& cancel);

} // namespace swarmseg
