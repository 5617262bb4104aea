#pragma once

#include "core/engine/marks/area_mask.h"
#include "core/engine/table/table.h"
#include "core/formats/files/linked_file.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace swarmseg {

/// A mark that says which pixels count.
struct Area {
    std::variant<Polygon, LinkedFile, Mask> shape; ///< In the photo's pixels, or a mask file.
    std::string name = {};                         ///< With one, it has rows of its own in the tables.
    bool excluded = false;

    bool operator==(const Area&) const = default;
};

/// Whether they count the same pixels, whatever their names are.
bool samePixels(const std::vector<Area>& first, const std::vector<Area>& second);

/// A photo, and the marks on it.
struct ProjectPhoto {
    std::variant<LinkedFile, std::shared_ptr<const Photo>> source; ///< A file, or a picture that was pasted.
    BandUse bands = {};
    std::vector<Area> areas = {};
    /// The areas that the clusters are searched in. Once classes are edited, they no longer follow `areas`.
    std::vector<Area> searchedAreas = {};
    std::vector<LinkedFile> truths = {}; ///< Segmentations to score against.
    int page = 0;                        ///< Of a stack or an animation.

    bool operator==(const ProjectPhoto&) const = default;
};

struct ProjectTable {
    LinkedFile file;
    TableOptions options = {};

    bool operator==(const ProjectTable&) const = default;
};

/// What a project is about; nothing until a file is opened.
using Subject = std::variant<std::monostate, ProjectPhoto, ProjectTable>;

/// A table or a photo, by the file's name.
Subject subjectOf(const LinkedFile& file, const TableOptions& options = {});
/// The photo's or the table's; empty if there is none.
Path fileOf(const Subject& subject);
/// That file first, then the masks and the truths.
std::vector<LinkedFile*> linksOf(Subject& subject);

} // namespace swarmseg
