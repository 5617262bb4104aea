// What the subcommands share that work on one photo.
#pragma once

#include "core/workflows/exports/exports.h"
#include "core/workflows/project/band_request.h"

namespace swarmseg::cli {

/// Throws `InvalidSetting` unless the export can have that name. Gives the file, or nothing for a folder.
Path checkedTarget(const Export& what, const Path& target);

/// Refuses, before any work, outputs that would replace an input or each other. Only the saved project may
/// replace `source`, the photo or project that was named.
void checkNames(std::vector<Path> outputs, const Path& savedProject, const Path& source,
                std::vector<Path> inputs);

/// See `BandRequest::open`.
std::shared_ptr<const Input> openWhileWorkersStart(const BandRequest& bands, Project& project);

} // namespace swarmseg::cli
