#pragma once

#include "core/engine/render/scene.h"

#include <stop_token>

namespace swarmseg {

/// 0xAARRGGBB, with straight alpha.
using Argb = std::uint32_t;

/// Draws `viewport.width * viewport.height` pixels: smooth when shrinking, crisp when enlarging. The work
/// depends on the size of the viewport, not on that of the photo.
void render(const Scene& scene, const Viewport& viewport, Argb* pixels, const std::stop_token& cancel = {});

} // namespace swarmseg
