#pragma once

#include "core/engine/image/image_facts.h"
#include "core/engine/image/shapes.h"
#include "core/formats/files/output_file.h"
#include "core/formats/files/provenance.h"

#include <stop_token>

namespace swarmseg {

/// A class or an object, whose outline is to follow its pixels exactly.
struct Outlined {
    std::size_t number;
    std::string name;
    std::string className;
    Color color;
    Shape shape;
    std::vector<double> measures;
};

/// Outlines for programs that analyse images and maps.
struct OutlineSet {
    std::size_t size;
    /// Is called on several threads.
    std::function<Outlined(std::size_t index)> at;
    std::vector<std::string> measureNames;
    std::string unit; ///< Of the measures of length.
    bool areObjects;
    Provenance provenance;
};

/// Throws `InvalidSetting` unless the name ends in .geojson, .json or .zip.
void checkOutlinesName(const Path& file);

/// By the name's ending. Gives a sentence if the user should know something about the file.
std::string writeOutlines(const Path& file, const OutlineSet& outlines, const ImageFacts& facts,
                          const std::stop_token& cancel);

} // namespace swarmseg
