#pragma once

#include "core/workflows/exports/exports.h"

namespace swarmseg {

/// Those that record the searches anew.
std::vector<Export> searchExports();

} // namespace swarmseg
