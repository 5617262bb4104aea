#pragma once

#include "core/engine/classes/recipe.h"
#include "core/engine/teaching/learning.h"
#include "core/workflows/project/band_request.h"

#include <functional>

namespace swarmseg {

/// A photo with a picture of strokes, or a full mask.
struct PaintedFile {
    Path photo;
    Path strokes;
};

struct PaintedFiles {
    std::vector<PaintedFile> painted;
    std::vector<Path> unpainted = {}; ///< Photos without strokes.
};

/// `strokes` is a picture for just one photo, or a folder of them that are matched to the photos by stem.
/// Throws a `Failure` for strokes that have no photo, or more than one.
PaintedFiles matchStrokes(const std::vector<Path>& photos, const Path& strokes);

struct TeachRequest {
    std::vector<std::string> names = {}; ///< Of the classes from 1 on.
    Light light = Light::Auto;
    Cleanup cleanup = {};
    BandRequest bands = {};
    ScaleChoice scale = {};
    /// Called after each photo, on any thread, but never two at a time.
    std::function<void(double share)> onProgress = {};
};

struct TaughtRecipe {
    Recipe recipe;
    HeldOutAccuracy accuracy;
};

/// It holds one photo for each core at a time. Throws a `Failure` that names the cause.
TaughtRecipe teachRecipe(const std::vector<PaintedFile>& files, const TeachRequest& request);

} // namespace swarmseg
