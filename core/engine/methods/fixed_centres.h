#pragma once

#include "core/engine/base/key.h"
#include "core/engine/methods/clusters.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

struct FixedCentre {
    std::vector<float> point; ///< In the features that it was found in.
    Color color;              ///< What it is drawn in.

    bool operator==(const FixedCentre&) const = default;
};

/// The method that gives each pixel to the nearest of a recipe's centres, or of a palette's colours. They
/// keep their order and their colours, even those that win no pixel.
struct FixedCentres {
    static constexpr const char* name = "fixed-centres";

    Clusters origin; ///< How the centres were found, with the colours that are pinned among them.
    std::vector<FixedCentre> centres = {};
    /// In another space than that of `origin`, each centre stands at its colour.
    ColorSpace colorSpace = ColorSpace::Rgb;
    bool isPalette = false;
    /// The fingerprint of the photo on which the centres' places count. Only recipes of version 0.1 have one.
    std::string photo = {};

    static FixedCentres ofPalette(std::span<const Color> colors, ColorSpace space);
    bool operator==(const FixedCentres&) const = default;

    std::string title() const { return isPalette ? "Palette" : "Recipe"; }
    Run run(const PhotoTask& task) const;
    FoundCentres findCentres(const PhotoTask& task) const;
    FixedCentres frozen(const FeatureSpace& /*used*/, std::span<const float> /*found*/,
                        std::span<const Color> /*colors*/) const
    {
        return withoutPosition();
    }

    /// As they are used on that photo: in `colorSpace`, and without position unless they were placed on it.
    FixedCentres fittedTo(const PhotoData& target) const;
    FixedCentres withoutPosition() const;
    /// One after another.
    std::vector<float> points() const;
    /// Those of the units of its runs, in the order of the centres.
    std::vector<Key> keys() const;
    /// Adds one centre at that colour, unless it has one. Throws `InvalidSetting` if there is no room.
    void pin(Color color);
    /// Removes the pinned centres, unless there are no others.
    void unpinAll();

private:
    std::vector<std::optional<Color>> pinOfEach() const;
    FixedCentres inOwnColorSpace() const;
};

inline constexpr const char* positionDroppedNotice =
    "The recipe was made with position on another photo, so its centres are compared by colour alone.";

} // namespace swarmseg
