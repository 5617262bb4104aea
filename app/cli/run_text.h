#pragma once

#include "core/comparison/comparison.h"

namespace swarmseg::cli {

/// The measures and the classes of one run.
void printRun(const Contender& contender);

/// A row for each run, and the verdict.
void printComparison(const Comparison& comparison);

} // namespace swarmseg::cli
