#pragma once

#include "core/workflows/project/photo_entry.h"
#include "core/workflows/project/project.h"

namespace swarmseg {

// A project's photos as one list, in which the open one stands at `photoIndex`. A project on a table has
// none.

std::size_t photoCount(const Project& project);
Shared<PhotoEntry> photoAt(const Project& project, std::size_t index);
PhotoEntries photosOf(const Project& project);
std::optional<std::size_t> indexOfPhoto(const Project& project, const Path& file);

/// Those of the files that the project does not have yet, under any name. It looks at the disk.
PhotoEntries newPhotosAmong(const std::vector<Path>& files, const Project& project);
/// Into the order of their paths.
void addPhotos(Project& project, const PhotoEntries& added);
/// It must not be the open one.
void removePhoto(Project& project, std::size_t index);
/// Whether both have the same files, in the same order.
bool haveSamePhotos(const Project& first, const Project& second);
/// Makes another the open photo; see `needsFixingToMoveOn` for what edited classes need first. If they must
/// mean the same there, it is read in the bands and ranges of `open`, the input of the photo that is left.
void turnToPhoto(Project& project, std::size_t index, const PhotoInput* open = nullptr);

/// The classes that some stroke on some photo paints with.
std::set<ClassId> paintedClasses(const Project& project);
/// Those, and the lasting classes that are counted or have marks on their objects. They must go on meaning
/// the same.
std::set<ClassId> classesInUse(const Project& project);
/// See `Corrections::renumber`. What is counted follows too.
void renumberMarks(Project& project, ClassId from, std::optional<ClassId> to);

} // namespace swarmseg
