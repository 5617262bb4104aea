#include "core/engine/image/color.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace swarmseg {

double linearLight(double channel)
{
    const double encoded = channel / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double luminance(double red, double green, double blue)
{
    return 0.2126729 * linearLight(red) + 0.7151522 * linearLight(green) + 0.0721750 * linearLight(blue);
}

double luminance(Color color)
{
    return luminance(color[0], color[1], color[2]);
}

std::array<std::int64_t, 3> channelSums(std::span<const Color> colors)
{
    // Sixteen colours at a time, as one list of bytes, which compilers can vectorise.
    constexpr std::size_t block = 16 * sizeof(Color);
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(colors.data()), colors.size_bytes());
    const std::size_t whole = bytes.size() - bytes.size() % block;
    std::array<std::uint64_t, block> totals{};
    for (std::size_t first = 0; first < whole;) {
        std::array<std::uint16_t, block> sums{};
        for (const std::size_t end = std::min(first + 256 * block, whole); first < end; first += block) {
            std::ranges::transform(sums, std::span(&bytes[first], sums.size()), sums.begin(), std::plus());
        }
        std::ranges::transform(totals, sums, totals.begin(), std::plus());
    }
    std::array<std::int64_t, 3> channels{};
    for (std::size_t index = 0; index < block; ++index) {
        channels[index % 3] += static_cast<std::int64_t>(totals[index]) +
                               (whole + index < bytes.size() ? bytes[whole + index] : 0);
    }
    return channels;
}

Color meanColor(const std::array<std::int64_t, 3>& sums, std::int64_t count)
{
    Color mean{};
    std::ranges::transform(sums, mean.begin(), [&](std::int64_t sum) {
        return static_cast<std::uint8_t>((sum + count / 2) / std::max<std::int64_t>(count, 1));
    });
    return mean;
}

Color distinctColor(int index)
{
    // The first seven are Okabe and Ito's.
    static constexpr std::array<Color, namedDistinctColors> chosen{{{0, 114, 178},
                                                                    {230, 159, 0},
                                                                    {0, 158, 115},
                                                                    {204, 121, 167},
                                                                    {86, 180, 233},
                                                                    {213, 94, 0},
                                                                    {240, 228, 66},
                                                                    {123, 82, 196},
                                                                    {140, 190, 60},
                                                                    {150, 98, 70},
                                                                    {222, 60, 110},
                                                                    {130, 140, 150},
                                                                    {64, 205, 190},
                                                                    {250, 190, 170}}};
    if (index < std::ssize(chosen)) {
        return chosen[index];
    }
    // Irrational steps spread the rest evenly through the colour cube.
    constexpr std::array steps{0.8191725134, 0.6710436067, 0.5497004779};
    Color color{};
    std::ranges::transform(steps, color.begin(), [&](double step) {
        return static_cast<std::uint8_t>(30 + 215 * std::fmod(index * step, 1));
    });
    return color;
}

std::vector<Color> distinctColors(int count)
{
    std::vector<Color> colors(count);
    std::ranges::generate(colors, [index = 0]() mutable { return distinctColor(index++); });
    return colors;
}

std::string toHex(Color color)
{
    std::array<char, 8> text{};
    std::snprintf(text.data(), text.size(), "#%02x%02x%02x", color[0], color[1], color[2]);
    return text.data();
}

std::optional<Color> fromHex(std::string_view text)
{
    const std::size_t digits = text.size() / 3;
    if ((text.size() != 4 && text.size() != 7) || text.front() != '#') {
        return std::nullopt;
    }
    Color color{};
    for (std::size_t channel = 0; channel < color.size(); ++channel) {
        const std::string_view part = text.substr(1 + channel * digits, digits);
        if (std::from_chars(part.begin(), part.end(), color[channel], 16).ptr != part.end()) {
            return std::nullopt;
        }
        color[channel] *= digits == 1 ? 17 : 1;
    }
    return color;
}

} // namespace swarmseg
