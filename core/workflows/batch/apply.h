#pragma once

#include "core/workflows/batch/misfit.h"
#include "core/workflows/batch/object_rows.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/project/recipe_trial.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

/// What a recipe makes of one photo.
struct PhotoAreas {
    Path file;
    Legend legend = {}; ///< The recipe's classes, with this photo's sizes. Empty if it failed.
    Misfit misfit = {};
    const MisfitFlag* flag = nullptr; ///< Null unless the recipe may not suit it.
    bool positionDropped = false;
    std::optional<Scale> scale = std::nullopt;
    bool hasDoubtfulScale = false;
    bool hasUnreadPages = false;
    std::string notice = {}; ///< On its file and its scale.

    std::optional<ObjectTally> objects = std::nullopt; ///< If they are counted.

    std::string failure = {};

    /// Whether someone should look at it.
    bool isDoubtful() const { return !failure.empty() || flag != nullptr || hasDoubtfulScale; }
};

struct BatchOptions {
    bool labels = false; ///< Writes a label picture for each photo.

    bool replace = false; ///< The table of another recipe, or of other photos, may be replaced.
    std::stop_token cancel = {};
    /// Called after each photo, on any thread, but never two at a time.
    std::function<void(const PhotoAreas&, std::size_t done, std::size_t total)> onPhoto = {};
};

struct BatchResult {
    std::vector<PhotoAreas> photos;
    std::vector<SkippedFile> skipped = {};
};

/// The folder that the project's batch names, or else those of its photos that are files.
std::vector<Path> inputsOfBatch(const Project& project);

/// The one that the project's batch names in place of its own classes. See `readRecipeOrProject`.
GivenRecipe readRecipeOfBatch(const Project& project, const std::stop_token& cancel = {});

/// The project that shows what a recipe does to that photo. Its classes are not matched to other settings.
SavedProject projectOfBatch(const GivenRecipe& given, const Path& photo);

/// Labels every pixel of every photo, and writes areas.csv into `folder`; objects.csv too if the recipe
/// counts. A photo that fails is noted, and the rest go on. Photos that an earlier batch into that folder
/// finished are not read again. Throws `OtherResults`, or another `Failure`.
BatchResult applyRecipe(const GivenRecipe& given, const std::vector<Path>& inputs, const Path& folder,
                        const BatchOptions& options);
/// The same files for just the selected run of a comparison on a photo, exactly as it is.
PhotoAreas writeAreasOf(const Comparison& comparison, const Path& folder, const BatchOptions& options);

} // namespace swarmseg
