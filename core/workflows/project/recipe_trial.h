#pragma once

#include "core/workflows/comparison/comparison.h"
#include "core/workflows/project/project_file.h"

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

/// The recipe of a run, tried on the run's own photo.
struct RecipeTrial {
    Recipe recipe;
    /// Of the counted pixels, those that it puts into another class than the run does. A recipe cannot use
    /// position, and tells regions apart by their colour alone.
    double differingShare = 0;

    /// A sentence on that share.
    std::string difference() const;
};

/// Of the selected run, which must be finished and on a photo.
RecipeTrial tryRecipe(const Comparison& comparison, const std::stop_token& cancel = {});

/// The selected run of a project, as it was saved. It reads nothing that `earlier` has read.
Comparison reopen(const SavedProject& saved, const std::stop_token& cancel = {},
                  const Input* earlier = nullptr);

struct GivenRecipe {
    Recipe recipe;
    std::string notice = {};
    std::vector<Path> files = {}; ///< All that it was read from.
    /// The photos of a project that have areas or corrections, by their real paths.
    std::map<Path, Shared<PhotoEntry>> marked = {};
    int page = 0; ///< The one that is measured of each file.

    std::optional<CountPlan> counting = std::nullopt; ///< In the recipe's classes.

    /// Then its classes play no part, and a batch says nothing of them.
    bool countsWhatStandsOut() const { return counting && counting->classes.empty(); }

    /// For the recipe of that project's own classes. It takes what the project counts too.
    void takeMarksOf(const Project& project);
};

/// A recipe, or that of a project. Refuses a project whose edited classes a recipe would change: the user has
/// not seen what it would do. Throws a `Failure` that names the file and the cause.
GivenRecipe readRecipeOrProject(const Path& file, const std::stop_token& cancel = {});

} // namespace swarmseg
