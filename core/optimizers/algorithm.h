#pragma once

#include "core/optimizers/parameters.h"

#include <span>

namespace swarmseg {

class Search;

struct Algorithm {
    std::string name;  ///< As typed on the command line.
    std::string title; ///< As shown to people.
    std::string description;
    std::vector<Parameter> parameters;
    void (*run)(Search& search, const Arguments& arguments);

    /// Null if it has no such parameter.
    const Parameter* find(std::string_view parameter) const;

    /// Throws `InvalidSetting` if it has no such parameter.
    const Parameter& parameter(std::string_view parameter) const;

    /// The `chosen` values, checked, with the preset's for the rest.
    Arguments argumentsFrom(const ParameterValues& chosen, bool budgeted) const;
};

/// Chooses between our values and the published ones. For algorithms that have a paper to follow.
Parameter presetParameter();
Parameter polishParameter();

/// In the order that people see them in.
std::span<const Algorithm> algorithms();

/// Throws `InvalidSetting` for an unknown name.
const Algorithm& algorithmNamed(std::string_view name);

} // namespace swarmseg
