#pragma once

#include "core/engine/classes/recipe.h"

namespace swarmseg {

/// How far the light misleads a recipe of centres on that photo. It finds the exposure, within two stops, and
/// the tint at which the centres fit the photo best, and gives the most that a class's share would change
/// with it. That is 0 for recipes that cannot be exposed anew: those of palettes, regions, texture, bands and
/// models.
double shareMovedByLight(const Recipe& recipe, const Photo& photo);

} // namespace swarmseg
