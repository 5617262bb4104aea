#pragma once

#include "core/engine/features/summary_size.h"
#include "core/engine/optimizers/parameters.h"

#include <span>

namespace swarmseg {

class Search;

/// What an algorithm, with given arguments, minimises and works on.
struct Needs {
    std::optional<std::string> index = std::nullopt; ///< The name of its cost, unless that is the SSE.
    std::optional<int> maxPoints = std::nullopt;     ///< Of the summary.
    std::size_t maxCoordinates = SummarySize::anyCoordinates; ///< Likewise.
    bool optimises = true;
};

/// What a report says of where an algorithm comes from.
struct Source {
    std::vector<std::string> references;
    std::vector<std::string> departures = {}; ///< From the published rule, each in a sentence or two.
};

struct Algorithm {
    std::string name;  ///< As typed on the command line.
    std::string title; ///< As shown to people.
    std::string description;
    std::vector<Parameter> parameters;
    void (*run)(Search& search, const Arguments& arguments);
    Source source = {};
    bool hasGenerations = true; ///< Its iterations are rounds of a whole population.
    Needs (*needs)(const Arguments& arguments) = [](const Arguments& /*arguments*/) { return Needs(); };
    bool findsK = false;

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
