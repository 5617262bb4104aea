#include "core/engine/classes/scale.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>

namespace swarmseg {

Scale Scale::parse(std::string_view text)
{
    const std::size_t slash = std::min(text.find('/'), text.size());
    std::string count(text.substr(0, std::min(slash, text.find_first_of("pP"))));
    std::erase(count, ' ');
    const bool mayBeThousands = count.size() > 4 && count[count.size() - 4] == ',' && count.front() != '0';
    std::ranges::replace(count, ',', '.');
    const auto pixels = toNumber(count);
    const auto unit = splitList(std::string(text.substr(std::min(slash + 1, text.size()))));
    if (!pixels || mayBeThousands || *pixels < 1e-9 || *pixels > 1e12 || unit.size() != 1) {
        throw InvalidSetting("A scale is pixels for each unit, such as 12.5/mm, not " + inQuotes(text) + ".");
    }
    return {*pixels, unit.front()};
}

} // namespace swarmseg
