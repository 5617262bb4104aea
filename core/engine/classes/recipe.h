#pragma once

#include "core/engine/classes/classes.h"
#include "core/engine/classes/scale.h"
#include "core/engine/methods/run.h"

#include <optional>
#include <set>
#include <vector>

namespace swarmseg {

struct RecipeClass {
    ClassId id = 0;
    ClassStyle style = {};
    std::vector<int> centres = {}; ///< Their indices, or those of a model's classes, in rising order.
    /// With regions, in place of centres: a region joins the class that has the colour nearest to its own.
    std::vector<Color> examples = {};
};

/// The part of a project that carries to other photos. It has the same classes on every photo.
struct Recipe {
    Settings settings;                ///< Its method has fixed centres, or is `Taught`.
    std::vector<RecipeClass> classes; ///< By rising id.
    ScaleChoice scale = {};
    BandUse bands = AsEightBit(); ///< Nothing in it is left open, so that every photo is measured alike.
    std::optional<double> mse = std::nullopt; ///< On the photos that it was made on.

    /// `legend` is that of the run, under `edits`. The recipe does not use position.
    static Recipe of(const Run& run, const Legend& legend, const Classes& edits = {});
    /// Colours to map a photo to, numbered as given.
    static Recipe ofPalette(const std::vector<ClassStyle>& colors, ColorSpace space);

    /// A class for each of the model's, with those names as far as they go.
    static Recipe ofModel(const TaughtModel& model, const std::vector<std::string>& names);

    /// Null if it is taught.
    const FixedCentres* centres() const { return settings.find<FixedCentres>(); }
    bool isPalette() const { return centres() != nullptr && centres()->isPalette; }
    /// Those of its centres, or of its model's classes.
    std::vector<Key> keys() const;
    /// How a photo that is now read as `current` must be read for it. A palette takes the picture as it is.
    BandUse bandsInPlaceOf(const BandUse& current) const;
    Color colorOf(const RecipeClass& each) const;
    /// Its classes, all empty.
    Legend legend() const;
    /// What gives its classes to the runs of its settings.
    /// Those among `painted` last, even if they are plain.
    Classes toClasses(const std::set<ClassId>& painted = {}) const;
    /// Likewise, and also to runs on that photo with other settings.
    Classes toClassesOn(const PhotoData& data, const std::set<ClassId>& painted = {}) const;
};

} // namespace swarmseg
