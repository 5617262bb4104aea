#pragma once

#include "core/classes/recipe.h"
#include "core/io/output_file.h"

namespace swarmseg {

/// As JSON; docs/files.md describes it.
std::string toText(const Recipe& recipe);

/// Throws a `Failure` that names the file and the cause.
Recipe readRecipe(const Path& file);

} // namespace swarmseg
