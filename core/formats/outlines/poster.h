#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/image/image_facts.h"
#include "core/engine/outlines/class_curves.h"
#include "core/formats/files/output_file.h"
#include "core/formats/files/provenance.h"

namespace swarmseg {

/// The classes of a picture as smooth shapes, a layer for each.
///
/// A renderer covers a pixel on a border only partly with each of its two sides, so the page would shine
/// through. Both formats therefore have an underlay: the same shapes with wider edges, on a middle colour.
struct Poster {
    static constexpr const char* underlayName = "Underlay";

    int width;
    int height;
    std::optional<PixelDensity> dpi;
    std::vector<ShownClass> layers; ///< Those that have a shape.
    ClassCurves curves;
    Provenance provenance;

    Color underlayColor() const;
    /// In the steps of the curves.
    std::int64_t underlayStroke() const;
    /// Without a resolution, a pixel is one of CSS: a 96th of an inch.
    std::array<double, 2> sizeInInches() const;
};

void writeSvg(QIODevice& device, const Poster& poster);
void writePdf(QIODevice& device, const Poster& poster);

} // namespace swarmseg
