#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/study/study_case.h"

namespace swarmseg {

/// Box plots, and for each kind of cost the median convergence and the share of runs at the target.
std::vector<Chart> chartsOf(const StudyCase& item, const Study& study);

/// The median of the case's measure, with its quartiles, against the swept parameter.
Chart parameterChart(const StudyCase& item, const Parameter& parameter);

/// The entrants along an axis of mean ranks, with a bar across each largest group that lies within
/// `difference`.
Chart criticalDifferenceDiagram(const std::vector<Entrant>& entrants, const std::vector<double>& meanRanks,
                                double difference);

} // namespace swarmseg
