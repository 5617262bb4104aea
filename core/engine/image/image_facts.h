#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace swarmseg {

inline constexpr double millimetresInInch = 25.4;
inline constexpr double metresInInch = millimetresInInch / 1000;

/// Pixels for each unit of length.
struct PixelDensity {
    double across;
    double down;
    std::string unit;

    /// That of square pixels of the same area.
    double mean() const { return std::sqrt(across * down); }
};

/// The tags of a GeoTIFF by their numbers, to be written again as they are.
using Georeference =
    std::map<std::uint32_t, std::variant<std::vector<double>, std::vector<std::uint16_t>, std::string>>;

/// What a file says beyond its pixels.
struct ImageFacts {
    std::optional<PixelDensity> calibration = std::nullopt; ///< On the specimen, or on the ground.
    std::optional<PixelDensity> dpi = std::nullopt;         ///< On paper, or in a scanner.
    Georeference georeference = {};
    int page = 0;
    int pageCount = 1;
    std::string pageWord = "page";       ///< Or "slice", or "frame".
    std::vector<std::string> notes = {}; ///< Sentences on what else the user should know.

    /// Those, and which pages were left unread.
    std::string notice() const;
};

} // namespace swarmseg
