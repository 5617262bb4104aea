#pragma once

// Measures of a run that take a pass over the photo, and so are worked out only where they are shown. Each
// function leaves a run as it is if it has the measure already, or cannot have it.

#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// Whether the run clusters grey levels alone, for which the best result is known.
bool hasExactOptimum(const Input& input, const Contender& contender);

void addOptimum(Contender& contender, const Input& input, const std::stop_token& cancel = {});
void addFidelity(Contender& contender, const Input& input, const std::stop_token& cancel = {});

/// With both for every run.
Comparison withQuality(Comparison comparison, const std::stop_token& cancel = {});

} // namespace swarmseg
