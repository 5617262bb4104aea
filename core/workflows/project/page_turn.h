#pragma once

#include "core/workflows/project/project_file.h"

#include <functional>
#include <stop_token>

namespace swarmseg {

/// The edit that takes a project to another page of its photo. What lay in a place on one page says nothing
/// of the next, so edited clusters go there as their recipe, and edited regions by their colours.
std::function<void(Project&)> pageTurn(const SavedProject& saved, int page,
                                       const std::stop_token& cancel = {});

} // namespace swarmseg
