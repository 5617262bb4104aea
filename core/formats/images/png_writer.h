#pragma once

#include "core/engine/image/class_runs.h"
#include "core/engine/render/scene.h"
#include "core/formats/files/provenance.h"
#include "core/formats/images/number_rows.h"

#include <stop_token>

class QIODevice;

namespace swarmseg {

// Rows go straight to the encoder, so no second copy of the picture is made. All throw `Failure`.

/// Indexed, with the class as the index and the class colours as the palette; 16-bit grey for more than 255
/// classes. Class 0 is transparent if `withTransparency`.
void writeClassPng(QIODevice& device, const ClassMap& classes, bool withTransparency, const ImageFacts& facts,
                   const Provenance& provenance, const std::stop_token& cancel);
/// 16-bit grey. Throws a `Failure` if the numbers need more.
void writeNumberPng(QIODevice& device, const NumberRows& numbers, const ImageFacts& facts,
                    const Provenance& provenance, const std::stop_token& cancel);

/// One bit a pixel: white in that class, and black elsewhere.
void writeMaskPng(QIODevice& device, const ClassRuns& runs, ClassId id, const ImageFacts& facts,
                  const std::stop_token& cancel);
/// RGBA: the photo's own pixels in that class, and transparent elsewhere.
void writeCutOutPng(QIODevice& device, const ClassRuns& runs, ClassId id, const Photo& photo,
                    const std::stop_token& cancel);

/// RGBA, of that box of the scene.
void writeScenePng(QIODevice& device, const Scene& scene, const Box& box, const std::stop_token& cancel);
/// The scene's alpha as 8-bit grey.
void writeAlphaPng(QIODevice& device, const Scene& scene, const std::stop_token& cancel);

} // namespace swarmseg
