#pragma once

#include "core/engine/image/bands.h"
#include "core/formats/tiff/tiff_file.h"

#include <span>
#include <stop_token>
#include <vector>

namespace swarmseg {

/// The samples of some directories as they are stored, one plane after another, upright and decoded on all
/// cores. libvips cannot give packed or half-float samples, nor tiles in separate planes. A chunk that was
/// never written gets `filler`. Throws `Refusal`.
std::vector<Bands::Plane> readSamples(const OpenFile& file, std::span<const int> directories, double filler,
                                      const std::stop_token& cancel);

} // namespace swarmseg
