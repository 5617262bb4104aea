#pragma once

#include "core/engine/image/raster.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace swarmseg {

/// The values that stand for black and for white, in the data's own units.
struct ValueRange {
    double low;
    double high;

    double span() const { return high - low; }
    bool operator==(const ValueRange&) const = default;
};

/// The samples of an image at their own depth, a plane for each band. All planes have one type and size.
struct Bands {
    static constexpr int maxCount = 64;

    using Plane = std::variant<Raster<std::uint8_t>, Raster<std::uint16_t>, Raster<std::int16_t>,
                               Raster<std::uint32_t>, Raster<std::int32_t>, Raster<float>>;

    enum class Layout {
        Srgb,    ///< The first three are a colour.
        Samples, ///< Values of some other meaning, stored together.
        Channels ///< Likewise, but stored as pages.
    };

    std::vector<Plane> planes;
    Layout layout = Layout::Samples;
    std::vector<std::string> names = {};             ///< As far as the file gives them.
    std::optional<double> whiteLevel = std::nullopt; ///< If the file says what it is.

    int count() const { return static_cast<int>(planes.size()); }
    int width() const;
    int height() const;

    template <typename Sample>
    bool holds() const
    {
        return std::holds_alternative<Raster<Sample>>(planes.front());
    }

    /// "16-bit", "signed 16-bit" or "floating-point".
    std::string depth() const;

    /// The largest sample of its type; 1 for floats.
    double fullScale() const;

    /// The file's name for it, else "Red", "Grey" or "Band 4".
    std::string nameOf(int band) const;
    static std::string numberedName(int band) { return "Band " + std::to_string(band + 1); }

    double at(int band, int x, int y) const;

    /// The first `values.size()` samples of a row.
    void readRow(int band, int y, std::span<double> values) const;
};

/// Wide enough to subtract two samples exactly.
template <typename Sample>
using WideSample = std::conditional_t<sizeof(Sample) < 4, float, double>;

/// Turns samples into levels: 0 at the low end of a range, and 255 at the high end.
template <typename Sample>
class Leveller {
public:
    /// A level goes only a little beyond either end: too little for hot pixels to claim a cluster, but enough
    /// to tell that an image is brighter than its recipe.
    static constexpr WideSample<Sample> lowest = -32;
    static constexpr WideSample<Sample> highest = 255 + 32;

    explicit Leveller(ValueRange range)
        : low_(static_cast<WideSample<Sample>>(range.low)),
          gain_(static_cast<WideSample<Sample>>(255 / range.span()))
    {
    }

    /// `lowest` for NaN.
    float operator()(Sample sample) const
    {
        const WideSample<Sample> level = (static_cast<WideSample<Sample>>(sample) - low_) * gain_;
        const WideSample<Sample> raised = level > lowest ? level : lowest;
        return static_cast<float>(raised < highest ? raised : highest);
    }

private:
    WideSample<Sample> low_;
    WideSample<Sample> gain_;
};

} // namespace swarmseg
