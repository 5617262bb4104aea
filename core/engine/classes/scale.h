#pragma once

#include "core/engine/image/image_facts.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace swarmseg {

/// Turns pixels into real area.
struct Scale {
    double pixelsPerUnit;
    std::string unit;

    double areaOf(std::int64_t pixels) const
    {
        return static_cast<double>(pixels) / (pixelsPerUnit * pixelsPerUnit);
    }

    bool operator==(const Scale&) const = default;
};

/// The scale that a file gives by itself, as a microscope or a map does.
struct OwnCalibration {
    bool operator==(const OwnCalibration&) const = default;
};

/// Millimetres, by the DPI of each file.
struct ByDpi {
    bool operator==(const ByDpi&) const = default;
};

/// One that the user typed or drew.
struct GivenScale {
    Scale scale;
    /// The calibration or DPI of the photo that it was set on, if that had any.
    std::optional<double> setAt = std::nullopt;

    bool operator==(const GivenScale&) const = default;
};

using ScaleChoice = std::variant<OwnCalibration, ByDpi, GivenScale>;

/// From "12.5/mm", "12,5 px/mm" or "dpi"; nothing for the file's own. Throws `InvalidSetting`.
ScaleChoice parseScale(std::string_view text);
std::string scaleText(const ScaleChoice& choice);

/// The scale at which so many pixels are as long as "25 mm". Throws `InvalidSetting`.
ScaleChoice scaleOfLine(double pixels, std::string_view length);

/// The choice, noting the resolution of the photo that it is made on.
ScaleChoice madeOn(ScaleChoice choice, const ImageFacts& facts);

/// What a choice means for one photo.
struct PhotoScale {
    std::optional<Scale> scale = std::nullopt;
    std::string doubt = {}; ///< A sentence, if its areas are missing or may be wrong.
};

PhotoScale scaleOf(const ScaleChoice& choice, const ImageFacts& facts);

} // namespace swarmseg
