#pragma once

#include "core/engine/render/renderer.h"

namespace swarmseg {

/// Draws the outlines of a scene's counted objects over its pixels, and fainter those that do not count.
void drawObjectOutlines(const Scene::Objects& objects, const Viewport& viewport, Argb* pixels,
                        const std::stop_token& cancel);

} // namespace swarmseg
