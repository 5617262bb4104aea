#pragma once

#include <algorithm>
#include <cctype>
#include <functional>
#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace swarmseg {

template <typename Range, typename ToText = std::identity>
std::string join(const Range& items, std::string_view separator, ToText toText = {})
{
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text.append(before).append(std::invoke(toText, item));
        before = separator;
    }
    return text;
}

/// "a, b and c"
template <typename Range, typename ToText = std::identity>
std::string listed(const Range& items, ToText toText = {})
{
    const std::span all(items);
    if (all.size() < 2) {
        return join(all, "", toText);
    }
    return join(all.first(all.size() - 1), ", ", toText) + " and " + std::invoke(toText, all.back());
}

/// One after another, without the empty ones.
inline std::string joinSentences(std::vector<std::string> sentences)
{
    std::erase(sentences, "");
    return join(sentences, " ");
}

/// The items of "a, b,c": commas and spaces part them.
inline std::vector<std::string> splitList(std::string text)
{
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

/// A title as part of a file name.
inline std::string slugOf(std::string_view title)
{
    std::string slug;
    for (const unsigned char letter : title) {
        if (std::isalnum(letter) != 0 || letter >= 0x80) {
            slug += static_cast<char>(std::tolower(letter));
        } else if (!slug.empty() && slug.back() != '-') {
            slug += '-';
        }
    }
    return slug.substr(0, slug.find_last_not_of('-') + 1);
}

inline std::string inQuotes(std::string_view text)
{
    return '"' + std::string(text) + '"';
}

/// Sorts as people count: "p9" before "p10".
inline std::string naturalSortKey(const std::string& name)
{
    constexpr std::size_t longestNumber = 20;
    std::string key;
    for (std::size_t from = 0; from < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", from), name.size()) - from;
        key.append(digits > 0 && digits < longestNumber ? longestNumber - digits : 0, '0');
        key.append(name, from, std::max<std::size_t>(digits, 1));
        from += std::max<std::size_t>(digits, 1);
    }
    return key + '\0' + name; // "p01" and "p1" are two names.
}

} // namespace swarmseg
