// Reading several photos alike, to make one recipe of them.
#pragma once

#include "core/workflows/project/band_request.h"

namespace swarmseg {

/// A photo, or that of a project. `use` takes the place of the project's own way to read it, and of the
/// request's.
std::shared_ptr<const Input> openInBands(const Path& file, const BandRequest& request,
                                         const std::optional<BandUse>& use);

/// From the mapping of each photo, or none for an ordinary one: that of the first, with ranges that take in
/// all the others. Among ordinary photos, a deep one counts as one of them. Throws `Failure` if their bands
/// differ.
BandUse commonBandUse(const std::vector<std::optional<BandMapping>>& mappings,
                      const std::vector<Path>& photos);

} // namespace swarmseg
