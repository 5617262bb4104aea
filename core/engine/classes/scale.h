#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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

} // namespace swarmseg
