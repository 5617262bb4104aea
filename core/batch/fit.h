#pragma once

#include "core/classes/recipe.h"

namespace swarmseg {

/// One recipe from the pooled colours of several photos, each of which counts the same. Position is not used.
Recipe fitRecipe(const std::vector<std::filesystem::path>& photos, Settings settings);

} // namespace swarmseg
