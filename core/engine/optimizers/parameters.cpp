#include "core/engine/optimizers/parameters.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>

namespace swarmseg {
namespace {

[[noreturn]] void refuse(const Parameter& parameter, std::string_view given)
{
    std::string wanted = "one of ";
    if (parameter.kind != Parameter::Kind::Choice) {
        wanted = parameter.kind == Parameter::Kind::Integer ? "a whole number from " : "a number from ";
    }
    throw InvalidSetting(parameter.name + " must be " + wanted + parameter.range() + ", not " +
                         inQuotes(given) + ".");
}

} // namespace

Parameter Parameter::real(std::string name, std::string label, double defaultValue, double lowest,
                          double highest, std::string help)
{
    return {std::move(name), std::move(label), std::move(help), Kind::Real, lowest, highest, defaultValue};
}

Parameter Parameter::integer(std::string name, std::string label, int defaultValue, int lowest, int highest,
                             std::string help)
{
    Parameter parameter =
        real(std::move(name), std::move(label), defaultValue, lowest, highest, std::move(help));
    parameter.kind = Kind::Integer;
    return parameter;
}

Parameter Parameter::choice(std::string name, std::string label, std::vector<std::string> choices,
                            std::string help)
{
    const int last = static_cast<int>(choices.size()) - 1;
    Parameter parameter = integer(std::move(name), std::move(label), 0, 0, last, std::move(help));
    parameter.kind = Kind::Choice;
    parameter.choices = std::move(choices);
    return parameter;
}

Parameter Parameter::toggle(std::string name, std::string label, bool defaultValue, std::string help)
{
    Parameter parameter = choice(std::move(name), std::move(label), {"off", "on"}, std::move(help));
    parameter.defaultValue = defaultValue ? 1 : 0;
    return parameter;
}

Parameter Parameter::shownAs(std::vector<std::string> names) &&
{
    captions = std::move(names);
    return std::move(*this);
}

Parameter Parameter::measuredIn(std::string unitName) &&
{
    unit = std::move(unitName);
    return std::move(*this);
}

Parameter Parameter::probedAt(double low, double high) &&
{
    probes = {low, high};
    return std::move(*this);
}

double Parameter::highProbe() const
{
    if (probes) {
        return probes->second;
    }
    return kind == Kind::Choice || defaultValue == 0 ? highest : std::min(highest, 10 * defaultValue);
}

Parameter Parameter::inPaper(double value) &&
{
    published = value;
    return std::move(*this);
}

Parameter Parameter::unlessBudgeted() &&
{
    liftedByBudget = true;
    return std::move(*this);
}

double Parameter::parse(std::string_view text) const
{
    if (kind == Kind::Choice) {
        const auto found = std::ranges::find(choices, text);
        if (found == choices.end()) {
            refuse(*this, text);
        }
        return static_cast<double>(found - choices.begin());
    }
    const auto value = toNumber(text);
    if (!value) {
        refuse(*this, text);
    }
    check(*value);
    return *value;
}

void Parameter::check(double value) const
{
    const bool inRange = value >= lowest && value <= highest;
    if (!inRange || (kind != Kind::Real && value != std::floor(value))) {
        refuse(*this, toText(value));
    }
}

std::string Parameter::format(double value) const
{
    return kind == Kind::Choice ? choices.at(static_cast<std::size_t>(value)) : toText(value);
}

std::string Parameter::range() const
{
    return kind == Kind::Choice ? join(choices, "|") : toText(lowest) + " to " + toText(highest);
}

} // namespace swarmseg
