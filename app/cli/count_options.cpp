#include "app/cli/count_options.h"

#include "app/cli/common_options.h"
#include "app/cli/terminal.h"
#include "core/workflows/counting/count.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {

void CountOptions::addTo(CLI::App& command, const std::string& classOption, const std::string& help)
{
    command.add_option(classOption, classes_, wrapped(help))->type_name("CLASS")->allow_extra_args(false);
    for (const Parameter& parameter : ObjectRules::parameters()) {
        addParameterOption(command, parameter, rules_);
    }
    const auto addLimits = [this](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const auto [column, range] = parseLimit(text);
            limits_[column] = range;
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--keep", addLimits,
            wrapped("Count only objects within a range of a column of their table, in its units, such as "
                    "area=20..300 or solidity=0.9.. It may be repeated."))
        ->type_name("COLUMN=LOW..HIGH")
        ->allow_extra_args(false);
}

CountPlan CountOptions::appliedTo(CountPlan plan, const Legend& legend) const
{
    if (namesClasses()) {
        plan.classes = classesNamed(classes_, legend);
    }
    for (const Parameter& parameter : ObjectRules::parameters()) {
        if (rules_.contains(parameter.name)) {
            plan.rules.set(parameter, rules_.at(parameter.name));
        }
    }
    for (const auto& [column, range] : limits_) {
        plan.limits[column] = range;
    }
    return plan;
}

} // namespace swarmseg::cli
