#pragma once

#include "core/engine/classes/recipe.h"
#include "core/formats/files/output_file.h"

namespace swarmseg {

/// As JSON; docs/files.md describes it.
std::string toText(const Recipe& recipe);

/// Throws a `Failure` that names the file and the cause.
Recipe readRecipe(const Path& file);

} // namespace swarmseg
