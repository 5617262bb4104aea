#pragma once

#include "core/classes/class_edits.h"

namespace swarmseg {

/// Turns pixels into real area.
struct Scale {
    double pixelsPerUnit;
    std::string unit;

    /// From "12.5/mm", or "12,5 px/mm". Throws `InvalidSetting`.
    static Scale parse(std::string_view text);

    double areaOf(std::int64_t pixels) const
    {
        return static_cast<double>(pixels) / (pixelsPerUnit * pixelsPerUnit);
    }
    bool operator==(const Scale&) const = default;
};

/// A result made to last: its centres, frozen, and what the user has made of them.
struct Recipe {
    Settings settings;
    Legend legend; ///< Over the frozen centres; its sizes mean nothing.
    std::optional<Scale> scale = std::nullopt;
    std::optional<int> whiteLevel = std::nullopt; ///< Of the 16-bit photos that it was made on.
    std::optional<double> mse = std::nullopt;     ///< On those photos.
    std::string photo = {}; ///< The fingerprint of the one that its positions belong to.

    static constexpr const char* positionNotice =
        "The recipe was made with position on another photo, so its centres are compared by colour alone.";

    /// The run must not be one of regions.
    static Recipe of(Run run, const ClassEdits& edits, const Photo& photo, std::optional<Scale> scale = {});

    /// Colours to map a photo to, numbered as given.
    static Recipe ofPalette(const std::vector<ClassStyle>& colors, ColorSpace space);

    /// Positions mean nothing on another photo, so there the centres are compared by colour alone.
    Settings settingsFor(const Photo& target) const;
    bool dropsPositionFor(const Photo& target) const;

    /// 16-bit photos are read with this, so that no photo of a batch is stretched on its own.
    int whiteLevelToRead() const { return whiteLevel.value_or(Photo::fullWhite); }

    ClassEdits edits() const;

    /// Puts the classes in the order, and gives them the colours, that applying the recipe will.
    void renewLegend();
};

} // namespace swarmseg
