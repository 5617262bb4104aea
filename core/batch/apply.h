#pragma once

#include "core/classes/recipe.h"
#include "core/io/output_file.h"

#include <QByteArray>

namespace swarmseg {

/// What a recipe makes of one photo.
struct PhotoAreas {
    Path file;
    std::vector<std::int64_t> pixels = {}; ///< Of each class, left out or not. Empty if it failed.
    double mse = 0;
    bool positionDropped = false;
    QByteArray thumbnail = {}; ///< As PNG, if asked for.
    std::string failure = {};

    /// The recipe's classes, with this photo's sizes.
    Legend legend(const Recipe& recipe) const;
    /// Whether its colours lie far from every centre, so that the recipe may not suit it.
    bool isFar(const Recipe& recipe) const;
};

struct BatchOptions {
    bool labels = false; ///< Writes a label picture for each photo.
    bool thumbnails = false;
    std::stop_token cancel = {};
    /// Called after each photo, on any thread, but never two at a time.
    std::function<void(const PhotoAreas&, std::size_t done, std::size_t total)> onPhoto = {};
};

/// Labels every pixel of every photo, and writes areas.csv into `folder`. A photo that fails is noted, and
/// the rest go on. Photos that an earlier batch into that folder finished are not read again.
std::vector<PhotoAreas> applyRecipe(const Recipe& recipe, const std::vector<Path>& inputs, const Path& folder,
                                    const BatchOptions& options);

} // namespace swarmseg
