#pragma once

#include "core/engine/counting/contrast.h"
#include "core/engine/image/shapes.h"

namespace swarmseg {

/// The pixels above the photo's one threshold. That is enough to tell the size of the objects.
std::vector<PixelRun> roughForegroundOf(const Contrast& contrast, const std::stop_token& cancel);

/// What the objects lie on: the backdrop, or something larger that stands out from it, such as a dish.
enum class Ground { Backdrop, Raised };

/// Cuts each object part of the way up from the ground around it to its own peak, so that dim and bright ones
/// both get their true outline. `radius` is that of the typical object.
std::vector<PixelRun> foregroundOf(const Contrast& contrast, double radius, Ground ground,
                                   const std::stop_token& cancel);

} // namespace swarmseg
