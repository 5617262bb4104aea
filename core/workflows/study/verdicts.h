#pragma once

#include "core/workflows/study/report.h"
#include "core/workflows/study/study_case.h"

namespace swarmseg {

/// Adds who won in a case, in words, and the Mann-Whitney test of each pair.
/// A second verdict has a `lead` that says what it is on.
void addVerdict(const StudyCase& item, ReportSection& section, const std::string& lead = {});

/// For each pair of entrants, in how many cases the one is clearly better, neither, or the other. None unless
/// some case ranks a pair.
std::optional<TextTable> winsTiesAndLosses(const std::vector<StudyCase>& cases,
                                           const std::vector<std::string>& titles);

/// The tests across the inputs that all of our own entrants ran on; none unless those are several. An input
/// counts once, however many values of k it was run at. An outsider takes part only if it ran on them all.
std::optional<ReportSection> overallVerdict(const std::vector<StudyCase>& cases, std::size_t ownEntrants);

} // namespace swarmseg
