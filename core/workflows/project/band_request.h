#pragma once

#include "core/workflows/project/input.h"
#include "core/workflows/project/project.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// A choice of page and bands as it is typed. Names of bands mean something only once the photo is read.
struct BandRequest {
    std::optional<int> page = std::nullopt; ///< From 1.
    std::string clustered = {};
    std::string shown = {};
    std::vector<std::string> ranges = {}; ///< One for all that are clustered, or one for each.

    bool choosesBands() const { return !clustered.empty() || !shown.empty() || !ranges.empty(); }
    bool isEmpty() const { return !page && !choosesBands(); }

    /// Opens the project's subject, and makes the choices part of the project. Throws `InvalidSetting` or
    /// `Failure`.
    std::shared_ptr<const Input> open(Project& project) const;
};

} // namespace swarmseg
