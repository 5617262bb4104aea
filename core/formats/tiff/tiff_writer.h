#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/image_facts.h"

#include <stop_token>

class QIODevice;

namespace swarmseg {

/// Indexed, with the class as the index; 16-bit grey for more than 255 classes. It keeps the calibration and
/// the georeference of the photo. Throws `Refusal`.
void writeClassTiff(QIODevice& device, const ClassMap& classes, const ImageFacts& facts,
                    const std::stop_token& cancel);

} // namespace swarmseg
