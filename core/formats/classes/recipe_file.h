#pragma once

#include "core/engine/classes/recipe.h"
#include "core/formats/files/output_file.h"

#include <QJsonObject>

namespace swarmseg {

/// As JSON; docs/files.md describes it.
QJsonObject recipeJson(const Recipe& recipe);
/// That, with its id and our version.
std::string toText(const Recipe& recipe);

/// Stands for the centres or the model of a recipe, and its clean-up, in what is made with them.
std::string recipeIdOf(const Settings& settings);

/// Throws a `Failure` that names the file and the cause.
Recipe readRecipe(const Path& file);

} // namespace swarmseg
