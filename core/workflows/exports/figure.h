#pragma once

#include "core/workflows/exports/exports.h"

namespace swarmseg {

/// The view with a legend, the shares and a scale bar.
Export figureExport();

} // namespace swarmseg
