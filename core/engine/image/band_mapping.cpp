#include "core/engine/image/band_mapping.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace swarmseg {
namespace {

bool sameButForCase(std::string_view first, std::string_view second)
{
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(first, second, {}, lower, lower);
}

/// The first and the last band of "3" or "3-5", from 0.
std::optional<std::pair<int, int>> numbersIn(std::string_view item, std::size_t count)
{
    const std::size_t dash = item.find('-');
    const double first = toNumber(item.substr(0, dash)).value_or(0);
    const double last = dash == std::string_view::npos ? first : toNumber(item.substr(dash + 1)).value_or(0);
    const bool fits = first >= 1 && first <= last && last <= static_cast<double>(count) &&
                      first == std::floor(first) && last == std::floor(last);
    return fits ? std::optional(std::pair(static_cast<int>(first) - 1, static_cast<int>(last) - 1))
                : std::nullopt;
}

} // namespace

bool MappedBands::isColor() const
{
    return mapping.clustered.size() == 1 ||
           (bands->layout == Bands::Layout::Srgb && mapping.clustered == std::vector{0, 1, 2});
}

std::vector<int> parseBandList(const std::string& text, const std::vector<std::string>& names)
{
    std::vector<int> bands;
    std::istringstream items(text + ",");
    for (std::string item; std::getline(items >> std::ws, item, ',');) {
        item.erase(item.find_last_not_of(' ') + 1);
        const auto named =
            std::ranges::find_if(names, [&](const std::string& name) { return sameButForCase(name, item); });
        const auto index = static_cast<int>(named - names.begin());
        const auto numbers = numbersIn(item, names.size());
        if (!numbers && named == names.end()) {
            throw InvalidSetting("There is no band " + inQuotes(item) + ". The image has " +
                                 std::to_string(names.size()) + ": " + listed(names) + ".");
        }
        const auto [first, last] = numbers.value_or(std::pair(index, index));
        for (int band = first; band <= last; ++band) {
            if (!std::ranges::contains(bands, band)) {
                bands.push_back(band);
            }
        }
    }
    return bands;
}

ValueRange parseRange(std::string_view text)
{
    const std::size_t dots = text.find("..");
    const auto low = toNumber(text.substr(0, dots));
    const auto high = dots == std::string_view::npos ? std::nullopt : toNumber(text.substr(dots + 2));
    if (!low || !high || *low >= *high) {
        throw InvalidSetting("A range is LOW..HIGH in the data's units, such as 100..4000, not " +
                             inQuotes(text) + ".");
    }
    return {*low, *high};
}

} // namespace swarmseg
