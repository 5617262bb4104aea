#pragma once

#include "core/workflows/comparison/measures.h"
#include "core/workflows/study/statistics.h"
#include "core/workflows/study/study.h"

#include <optional>

namespace swarmseg {

/// The runs of one entrant in one case.
struct Entrant {
    Clusters settings;
    std::string title;
    Color color;
    std::vector<const RunRecord*> runs;
    std::vector<std::size_t> runNumbers;
    bool isOutsider;

    /// None unless every run has that measure.
    std::optional<Sample> sample(const std::string& key) const;
    /// For each run that got there, the evaluations that its search needed to reach `cost`.
    std::vector<double> evaluationsTo(double cost) const;
    /// The expected running time of Hansen et al.: all that the runs spent until they reached `cost` or
    /// ended, for each that reached it. None if no run did.
    std::optional<double> expectedEvaluationsTo(double cost) const;

    /// The best cost of each run after so many evaluations; infinite if it had none yet.
    Sample costsAt(double evaluations) const;
};

/// One input at one k, with the entrants that have runs on it. It points into the results.
struct StudyCase {
    std::size_t index; ///< In the study.
    std::string title;
    std::vector<Entrant> entrants;
    std::string input; ///< The same for all cases on the same content, which are not independent.
    bool kVaries;
    bool isPhoto;
    const Measure* measure; ///< What ranks the entrants. Null if nothing can.

    /// An entrant's values of `measure`, signed so that lower is better and free of rounding noise.
    Sample losses(const Entrant& entrant) const;

    /// The index of the entrant's median run by `measure`; of an even number, the better of the middle two.
    std::size_t medianRunOf(const Entrant& entrant) const;

    /// Whether its cost is of the kind that the case's tables go by: the SSE if k is given, and else the
    /// first index.
    bool hasMainCost(const Entrant& entrant) const;
    /// That any search reached with this entrant's kind of cost; none if its costs cannot be compared.
    std::optional<double> lowestCost(const Entrant& entrant) const;
    /// The cost that counts as success for it; none likewise.
    std::optional<double> target(const Entrant& entrant, const Study& study) const;
};

/// Those that have any runs.
std::vector<StudyCase> casesOf(const Study& study, const StudyResults& results);

} // namespace swarmseg
