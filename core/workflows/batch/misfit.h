#pragma once

#include "core/engine/classes/recipe.h"

#include <string>

namespace swarmseg {

/// How badly a recipe suits one photo.
struct Misfit {
    double mse = 0;          ///< To the centres, if it has any.
    double movedByLight = 0; ///< See `shareMovedByLight`.
    double doubt = 0;        ///< The mean, if it is taught.
};

/// A reason to look at a photo.
struct MisfitFlag {
    std::string word;     ///< In areas.csv.
    std::string caption;  ///< In the window's table.
    std::string sentence; ///< It follows the photo's name.
};

/// Null if the recipe suits the photo, as far as can be told.
const MisfitFlag* flagOf(const Misfit& misfit, const Recipe& recipe);

} // namespace swarmseg
