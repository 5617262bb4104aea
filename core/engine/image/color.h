#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

/// An sRGB colour.
using Color = std::array<std::uint8_t, 3>;

/// For what belongs to no class and no run. It shows on a light and on a dark backdrop.
inline constexpr Color neutralGrey{130, 140, 150};

/// Where colour distances are measured. Lab is scaled by 2.55 and Oklab by 255, to match RGB's range.
enum class ColorSpace { Rgb, Lab, Oklab };

/// Undoes the sRGB transfer curve: 0..255 to 0..1.
double linearLight(double channel);

/// Relative luminance of sRGB channels in 0..255; it orders colours as CIE lightness does.
double luminance(double red, double green, double blue);
double luminance(Color color);

/// The sum of each channel.
std::array<std::int64_t, 3> channelSums(std::span<const Color> colors);

/// The rounded mean of `count` colours whose channels add up to `sums`; black for none.
Color meanColor(const std::array<std::int64_t, 3>& sums, std::int64_t count);

/// Colours that are easy to tell apart, the first ones also with a colour vision deficiency.
Color distinctColor(int index);
/// How many of those were picked for their looks. The rest are only spread evenly.
constexpr int namedDistinctColors = 14;
/// The first `count` of them.
std::vector<Color> distinctColors(int count);

/// "#rrggbb"
std::string toHex(Color color);

/// From "#rrggbb" or "#rgb".
std::optional<Color> fromHex(std::string_view text);

/// 0xRRGGBB
inline std::uint32_t packed(Color color)
{
    return std::uint32_t{color[0]} << 16U | std::uint32_t{color[1]} << 8U | color[2];
}

/// The mean of colours that each have a weight.
class ColorMixer {
public:
    void add(Color color, std::int64_t weight = 1)
    {
        for (std::size_t channel = 0; channel < color.size(); ++channel) {
            sums_[channel] += weight * color[channel];
        }
        weight_ += weight;
    }
    Color mean() const { return meanColor(sums_, weight_); }

private:
    std::array<std::int64_t, 3> sums_{};
    std::int64_t weight_ = 0;
};

inline int squaredDistance(Color first, Color second)
{
    return std::inner_product(first.begin(), first.end(), second.begin(), 0, std::plus(),
                              [](int a, int b) { return (a - b) * (a - b); });
}

} // namespace swarmseg
