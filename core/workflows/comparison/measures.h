#pragma once

#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// One column of the table of runs.
struct Measure {
    enum class Better { Lower, Higher, Neither };
    /// The runs between which a difference means something.
    enum class Scope { SameProblem, SameFeatures, SameIndex, Any };

    std::string key; ///< In CSV and JSON.
    std::string title;
    std::string help;
    Better better;
    Scope scope;
    int digits; ///< Significant ones, for people.
    /// Of a finished run. None where it is undefined.
    std::optional<double> (*of)(const Contender& contender);
    bool isColumn = true; ///< Else only files and studies have it.

    std::optional<double> valueOf(const Contender& contender) const
    {
        const auto value = contender.run ? of(contender) : std::nullopt;
        return value && std::isfinite(*value) ? value : std::nullopt;
    }

    /// Whether it is worth a column.
    bool appliesTo(const Comparison& comparison) const;

    /// Whether a run has rivals in this measure, beats one, and is beaten by none, as far as people see.
    bool isBest(const Comparison& comparison, std::size_t index) const;
};

std::span<const Measure> measures();

/// The key must be that of a measure.
const Measure& measureNamed(std::string_view key);

} // namespace swarmseg
