#pragma once

#include "core/workflows/project/project.h"

#include <memory>
#include <vector>

namespace swarmseg {

/// A project as its file holds it: with what its searches found, so that it opens to the same labels at once.
struct SavedProject {
    Project project = {};
    Settings selectedRun = {};
    std::vector<std::shared_ptr<const SearchResult>> searches = {};
    /// In a copy that is kept in case of a crash: the project's own file, if it has one.
    Path copyOf = {};

    /// Null if it has no search with those settings.
    std::shared_ptr<const SearchResult> searchFor(const Settings& settings) const;
    /// Looks for the same content at another path, wherever the project names `broken`.
    void move(const LinkedFile& broken, const Path& path);
    /// Removes the masks and truths that are that file; or the open photo, if it is that and there are
    /// others.
    void drop(const LinkedFile& broken);
    /// Takes `replacement` wherever the project names `broken`. If it is another picture, what was known of
    /// where the classes lie is dropped; if another table, what the searches found.
    void relink(const LinkedFile& broken, const Path& replacement);
};

inline constexpr const char* projectExtension = "swarmseg";
bool isProjectName(const Path& file);
/// Throws `InvalidSetting` unless it is one.
void checkProjectName(const Path& file);

/// As JSON with relative paths; docs/files.md describes it. Never over a file that the project names.
void writeProject(const Path& file, const SavedProject& saved);
/// Throws a `Failure` that names the file and the cause. It reads no photo.
SavedProject readProject(const Path& file);
/// The project of that name, or else a new one on that photo or table. `options` are laid over those of a
/// table.
SavedProject projectFor(const Path& file, const TableOptions& options = {});

} // namespace swarmseg
