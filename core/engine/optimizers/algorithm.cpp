#include "core/engine/optimizers/algorithm.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"

#include <algorithm>

namespace swarmseg {

const Parameter* Algorithm::find(std::string_view parameter) const
{
    const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

const Parameter& Algorithm::parameter(std::string_view parameter) const
{
    if (const Parameter* found = find(parameter)) {
        return *found;
    }
    throw InvalidSetting(name + " has no parameter " + inQuotes(parameter) + ". It has " +
                         join(parameters, ", ", &Parameter::name) + ".");
}

Arguments Algorithm::argumentsFrom(const ParameterValues& chosen, bool budgeted) const
{
    for (const auto& [key, value] : chosen) {
        parameter(key).check(value);
    }
    const Parameter preset = presetParameter();
    const bool asPublished = chosen.contains(preset.name) && Arguments(chosen).is(preset, "paper");
    ParameterValues values = chosen;
    for (const Parameter& each : parameters) {
        const double ofPreset = asPublished ? each.published.value_or(each.defaultValue) : each.defaultValue;
        values.try_emplace(each.name, budgeted && each.liftedByBudget ? each.highest : ofPreset);
    }
    return Arguments(std::move(values));
}

Parameter presetParameter()
{
    return Parameter::choice("preset", "Preset", {"default", "paper"},
                             "Where the other values come from: our defaults, or the published ones.");
}

Parameter polishParameter()
{
    return Parameter::toggle("polish", "Polish", true, "Finish with K-means steps on a finer sample.")
        .inPaper(0);
}

} // namespace swarmseg
