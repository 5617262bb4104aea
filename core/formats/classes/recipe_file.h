#pragma once

#include "core/engine/classes/recipe.h"
#include "core/formats/files/output_file.h"

#include <QJsonObject>

namespace swarmseg {

/// As JSON; docs/files.md describes it.
QJsonObject recipeJson(const Recipe& recipe);
/// That, with its id and our version.
std::string toText(const Recipe& recipe);

/// Stands for the recipe in what is made with it. It leaves out the colours, the scale and all else that does
/// not decide a pixel's class or its name, so a run with a recipe has the id of its file.
std::string recipeIdOf(const Recipe& recipe);

/// Throws a `Failure` that names the file and the cause.
Recipe readRecipe(const Path& file);

} // namespace swarmseg
