#pragma once

#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// How far a run's error is above the lowest among the runs of the same problem, as a share. None if it has
/// no such rival.
std::optional<double> excessOf(const Comparison& comparison, std::size_t index);
/// Whether it has rivals and, but for rounding, none with a lower error.
bool isWinner(const Comparison& comparison, std::size_t index);
/// "best", or "+3.1%"; empty if it has no rival.
std::string standingOf(const Comparison& comparison, std::size_t index);
/// Who won and by how much, in a sentence or two; empty if there is nothing to compare.
std::string verdictOf(const Comparison& comparison);

} // namespace swarmseg
