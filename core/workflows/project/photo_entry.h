#pragma once

#include "core/engine/classes/marked_objects.h"
#include "core/engine/marks/corrections.h"
#include "core/workflows/project/subject.h"

namespace swarmseg {

/// By the page that they were painted on.
using CorrectionsByPage = std::map<int, Corrections>;

/// Only of the pages that have any.
using ObjectsByPage = std::map<int, MarkedObjects>;

/// Forgets the strokes of each page on which they have left no paint.
void dropSpentStrokes(CorrectionsByPage& corrections);

/// One of a project's photos, with all that belongs to it alone. The corrections and the objects stand apart
/// from the rest, because they do not change how it is read.
struct PhotoEntry {
    ProjectPhoto photo;
    CorrectionsByPage corrections = {};
    ObjectsByPage objects = {};

    bool operator==(const PhotoEntry&) const = default;

    bool isMarked() const
    {
        return !photo.areas.empty() || !photo.searchedAreas.empty() || !photo.truths.empty() ||
               !corrections.empty() || !objects.empty();
    }
};

/// Undo keeps many versions of a list of thousands, so they share their entries.
using PhotoEntries = std::vector<Shared<PhotoEntry>>;

/// The photos, and their masks and truths.
std::vector<Path> filesOf(const PhotoEntries& entries);

} // namespace swarmseg
