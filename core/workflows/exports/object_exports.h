#pragma once

#include "core/workflows/exports/exports.h"

namespace swarmseg {

/// Those that only selected objects have.
std::vector<Export> objectExports();

} // namespace swarmseg
