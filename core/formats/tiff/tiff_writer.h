#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/image_facts.h"
#include "core/formats/files/provenance.h"
#include "core/formats/images/number_rows.h"

#include <stop_token>

class QIODevice;

namespace swarmseg {

/// Indexed, with the class as the index; 16-bit grey for more than 255 classes. It keeps the calibration and
/// the georeference of the photo. Throws `Refusal`.
void writeClassTiff(QIODevice& device, const ClassMap& classes, const ImageFacts& facts,
                    const Provenance& provenance, const std::stop_token& cancel);
/// Likewise, as grey of 16 bits, or of 32 if need be.
void writeNumberTiff(QIODevice& device, const NumberRows& numbers, const ImageFacts& facts,
                     const Provenance& provenance, const std::stop_token& cancel);

} // namespace swarmseg
