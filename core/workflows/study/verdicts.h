#pragma once

#include "core/workflows/study/report.h"
#include "core/workflows/study/study_case.h"

namespace swarmseg {

/// Adds who won in a case, in words, and the Mann-Whitney test of each pair.
void addVerdict(const StudyCase& item, ReportSection& section);

/// The tests across the inputs that all entrants ran on; none unless those are several. An input counts once,
/// however many values of k it was run at.
std::optional<ReportSection> overallVerdict(const std::vector<StudyCase>& cases, std::size_t entrants);

} // namespace swarmseg
