#include "core/engine/counting/count_plan.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <numbers>

namespace swarmseg {
namespace {

const auto shadeRule = Parameter::choice("shade", "Objects are", {"auto", "light", "dark"},
                                         "Whether what stands out is lighter or darker than the backdrop.")
                           .shownAs({"Light or dark", "Light", "Dark"});
const auto splitRule =
    Parameter::integer("split", "Split", 50, 0, 100,
                       "How readily touching objects are parted at a neck. With 0 they never are.")
        .shownAs({"Never"});
const auto holeRule = Parameter::integer("holes", "Fill holes", 100, 0, 10'000,
                                         "The largest hole to fill, in percent of the typical object's area.")
                          .shownAs({"Never"})
                          .measuredIn("%");
const auto speckRule =
    Parameter::integer("specks", "Drop specks", 8, 0, 100,
                       "Objects under this percentage of the typical object's area are dropped.")
        .shownAs({"Never"})
        .measuredIn("%");
const auto edgeRule =
    Parameter::choice(
        "edge", "On the edge", {"slivers", "keep", "drop"},
        "Of the objects that the photo's edge or an area cuts: drop those that are mere specks, "
        "keep all, or drop all.")
        .shownAs({"Drop slivers", "Keep all", "Drop all"});
const auto diameterRule =
    Parameter::integer("diameter", "Diameter", 0, 0, 100'000,
                       "That of the typical object, in pixels. With 0, it is found in each photo.")
        .shownAs({"Automatic"})
        .measuredIn("px");

} // namespace

std::span<const Parameter> ObjectRules::parameters()
{
    static const std::array all{shadeRule, splitRule, holeRule, speckRule, edgeRule, diameterRule};
    return all;
}

double ObjectRules::valueOf(const Parameter& parameter) const
{
    return valueAmong(chosen, parameter);
}

void ObjectRules::set(const Parameter& parameter, double value)
{
    parameter.check(value);
    chosen[parameter.name] = value;
    if (value == parameter.defaultValue) {
        chosen.erase(parameter.name);
    }
}

ObjectRules::Shade ObjectRules::shade() const
{
    return static_cast<Shade>(valueOf(shadeRule));
}

double ObjectRules::splitting() const
{
    return valueOf(splitRule) / splitRule.defaultValue;
}

double ObjectRules::largestHole() const
{
    return valueOf(holeRule) / 100;
}

double ObjectRules::smallestObject() const
{
    return valueOf(speckRule) / 100;
}

ObjectRules::Edge ObjectRules::edge() const
{
    return static_cast<Edge>(valueOf(edgeRule));
}

std::optional<double> ObjectRules::typicalArea() const
{
    const double radius = valueOf(diameterRule) / 2;
    return radius > 0 ? std::optional(std::numbers::pi * radius * radius) : std::nullopt;
}

std::pair<std::string, ValueRange> parseLimit(std::string_view text)
{
    const std::size_t equals = text.rfind('=');
    const std::size_t dots = text.find("..", equals);
    if (dots != std::string_view::npos) {
        const auto endOf = [](std::string_view number, double open) {
            return number.empty() ? open : toNumber(number).value_or(NAN);
        };
        const ValueRange range{endOf(text.substr(equals + 1, dots - equals - 1), CountPlan::noLimit.low),
                               endOf(text.substr(dots + 2), CountPlan::noLimit.high)};
        if (range.low <= range.high) {
            return {std::string(text.substr(0, equals)), range};
        }
    }
    throw InvalidSetting("A limit is a column and a range, such as area=20..300 or solidity=0.9.., not " +
                         inQuotes(text) + ".");
}

std::string limitText(const std::string& column, ValueRange range)
{
    const auto endText = [](double end) { return std::isfinite(end) ? toText(end) : ""; };
    return column + "=" + endText(range.low) + ".." + endText(range.high);
}

} // namespace swarmseg
