#pragma once

#include "core/engine/classes/recipe.h"
#include "core/workflows/project/band_request.h"

#include <filesystem>
#include <vector>

namespace swarmseg {

struct Fit {
    Recipe recipe;
    Legend legend; ///< Its classes, with their sizes in the pooled sample.
};

/// One recipe from the pooled colours of several photos, each of which counts the same. Position is not used.
/// A project stands for its photo, within its areas. Its ranges take in those of every photo, and its scale
/// is `scale` as set on the first.
Fit fitRecipe(const std::vector<std::filesystem::path>& photos, Clusters search, const Cleanup& cleanup,
              const BandRequest& request = {}, const ScaleChoice& scale = {});

} // namespace swarmseg
