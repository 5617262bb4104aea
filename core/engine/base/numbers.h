#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace swarmseg {

/// The shortest plain decimal that reads back as `value`, whatever the locale.
inline std::string toText(double value)
{
    std::array<char, 400> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
    return {text.data(), written.ptr};
}

/// Without a temporary, for files of millions of numbers.
inline void appendNumber(std::string& text, std::int64_t number)
{
    std::array<char, 20> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Rounded to `digits` significant digits, without trailing zeros.
inline std::string toText(double value, int digits)
{
    std::array<char, 32> text{};
    return {
        text.data(),
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

/// `value` for people: rounded to `digits` significant digits, but never within its whole part.
inline std::string rounded(double value, int digits = 5)
{
    const int wholeDigits =
        value == 0 ? digits : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    const bool plain = wholeDigits > -5 && wholeDigits <= 15;
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                       plain ? std::chars_format::fixed : std::chars_format::scientific,
                                       plain ? std::max(0, digits - wholeDigits) : digits - 1);
    return {text.data(), written.ptr};
}

/// The finite number that all of `text` spells, whatever the locale.
inline std::optional<double> toNumber(std::string_view text)
{
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    const bool whole = error == std::errc() && end == text.end();
    return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace swarmseg
