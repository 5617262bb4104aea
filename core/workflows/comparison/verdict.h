#pragma once

#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// How far a run's error is above the lowest among the runs of the same problem, as a share. None if it has
/// no such rival.
std::optional<double> excessOf(const Comparison& comparison, std::size_t index);
/// Whether it has rivals and, but for rounding, none with a lower error.
bool hasLowestError(const Comparison& comparison, std::size_t index);
/// Of those, the one whose search got there first.
bool isWinner(const Comparison& comparison, std::size_t index);
/// Whether several of the runs like the selected one have the lowest error.
bool isTie(const Comparison& comparison);
/// "best" for the winner, or "+3.1%"; empty if it has no rival, or ties with the winner.
std::string standingOf(const Comparison& comparison, std::size_t index);

/// Whether a search that spent its budget had too few generations to show what its rule can do.
bool isCutShort(const Clusters& settings, double evaluations, double iterations);
/// Says so of the searches with those titles; empty if there are none.
std::string noticeOfFewGenerations(const std::vector<std::string>& titles);
/// Who won and by how much, in a sentence or two; empty if there is nothing to compare.
std::string verdictOf(const Comparison& comparison);

} // namespace swarmseg
