#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/mask.h"
#include "core/engine/image/photo.h"

namespace swarmseg {

class Matte;
struct Confidence;
struct CountedObjects;

enum class View { MeanColor, Distinct, Overlay, Outlines, OneClass, Difference, Doubt };

/// What a picture shows. Cheap to copy, and safe to hand to another thread.
struct Scene {
    std::shared_ptr<const Photo> photo;
    /// In the colours to paint. Without classes, the photo is shown as it is.
    std::optional<ClassMap> classes = std::nullopt;
    View view = View::MeanColor;
    double opacity = 0.5;               ///< Of the overlay.
    std::vector<ClassId> selected = {}; ///< `OneClass` shows only these, and other views mark them.
    /// What `Difference` compares with, numbered to match `classes`.
    std::optional<ClassMap> rival = std::nullopt;
    bool restFaint = false; ///< `OneClass` shows the other classes faintly, and does not hide them.

    bool tintsSelected = true; ///< Else they are only outlined.
    /// The soft edge of what `OneClass` shows; null for a hard one.
    std::shared_ptr<const Matte> matte = nullptr;
    std::optional<Color> backdrop = std::nullopt; ///< In place of transparency.
    /// What a mark would add or remove.
    struct Hint {
        Mask pixels = {};
        bool keeps = true;

        bool operator==(const Hint&) const = default;
    } hint = {};
    std::shared_ptr<const Confidence> confidence = nullptr; ///< `Doubt` needs it.
    bool showsStrokes = false; ///< The paint of the classes then hides the photo.

    struct Objects {
        std::shared_ptr<const CountedObjects> counted = nullptr; ///< They are outlined.
        std::uint32_t marked = 0;                                ///< The number of one that stands out.

        bool operator==(const Objects&) const = default;
    } objects = {};

    bool operator==(const Scene&) const = default;

    /// Whether each pixel has just the colour of its class.
    bool isFlat() const { return classes && (view == View::MeanColor || view == View::Distinct); }
};

/// The part of a photo to draw, and at what size.
struct Viewport {
    double left = 0; ///< In pixels of the photo.
    double top = 0;
    double scale = 1; ///< Drawn pixels for each of the photo's.
    int width = 0;
    int height = 0;

    static Viewport whole(const Photo& photo, double scale = 1)
    {
        const auto scaled = [&](int length) { return std::max(1, static_cast<int>(length * scale + 1e-6)); };
        return {0, 0, scale, scaled(photo.width()), scaled(photo.height())};
    }

    static Viewport of(const Box& box) { return {1.0 * box.left, 1.0 * box.top, 1, box.width, box.height}; }
    bool operator==(const Viewport&) const = default;
};

} // namespace swarmseg
