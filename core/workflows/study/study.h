#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/methods/clusters.h"
#include "core/engine/methods/settings.h"
#include "core/engine/table/table.h"

#include <filesystem>
#include <map>
#include <optional>

namespace swarmseg {

/// An optimizer that is not ours. Its own program has its candidates evaluated; see objective.h.
struct Outsider {
    std::string name;
    std::string description = {}; ///< For the report.
};

/// Every entrant, on every input, at every k, with `runs` seeds.
struct Study {
    enum class Kind {
        Comparison,
        Sensitivity, ///< The first entrant, and the same with one parameter at its low or high value.
        Sweep        ///< One algorithm at several values of one parameter.
    };

    /// As a k: as many as a table has known classes, else the default.
    static constexpr const char* knownK = "classes";
    static constexpr std::size_t maxRuns = 1'000'000;

    std::vector<std::filesystem::path> inputs;
    std::vector<Clusters> entrants; ///< Their k is not used, and their seed is the first.
    std::vector<std::string> ks = {knownK};
    int runs = 30;
    TableOptions table = {};
    Kind kind = Kind::Comparison;
    std::vector<std::string> varied = {}; ///< The parameters of a sensitivity study or a sweep.
    std::map<std::size_t, std::vector<std::filesystem::path>> truths = {}; ///< By the index of their photo.
    std::vector<Outsider> outsiders = {}; ///< They count as entrants after ours.

    // These change the report, not the runs.
    std::optional<std::string> measure = std::nullopt; ///< What the verdict is on.
    double targetPercent = 0.1;                        ///< Above the lowest cost of any run.
    std::optional<double> targetCost = std::nullopt;   ///< In its place.

    /// An input at one k.
    std::size_t caseCount() const { return inputs.size() * ks.size(); }
    /// Of our own entrants.
    std::size_t runCount() const { return caseCount() * entrants.size() * runs; }
    std::size_t outsideRunCount() const { return caseCount() * outsiders.size() * runs; }

    // Our runs are numbered by case, then entrant, then seed. Those of outsiders follow by entrant, case and
    // seed, so a new outsider changes no number.
    std::size_t firstRunOf(std::size_t outsider, std::size_t caseIndex) const
    {
        return runCount() + (outsider * caseCount() + caseIndex) * runs;
    }
    std::size_t caseOf(std::size_t run) const;
    std::size_t inputOf(std::size_t run) const { return caseOf(run) / ks.size(); }
    std::size_t entrantOf(std::size_t run) const;
    int seedOf(std::size_t run) const { return searchOf(entrantOf(run)).seed + static_cast<int>(run % runs); }
    Clusters settingsOf(std::size_t run, const std::optional<ClassMap>& knownClasses) const;

    /// An outsider searches with the features, seed and budget of the first entrant, and is polished if any
    /// is.
    Clusters searchOf(std::size_t entrant) const;
    /// Of the entrants, and then of the outsiders.
    std::vector<std::string> titles() const;
    std::vector<std::filesystem::path> truthsOf(std::size_t input) const;
    /// The inputs and the truths.
    std::vector<std::filesystem::path> files() const;

    /// Makes the inputs absolute and gives every entrant the same budget. Throws `InvalidSetting`.
    Study completed() const;

    /// Makes this a sensitivity study of its one entrant: of the named parameters, or of all.
    void varyEach(std::vector<std::string> parameters);
    /// Makes this a sweep of its one entrant: "NAME=A,B,C" over those values, or "NAME" from low to high.
    void sweep(const std::string& request);
};

const Parameter& runsParameter();

/// What is kept of one run.
struct RunRecord {
    std::map<std::string, double> values;           ///< By the key of their measure.
    std::vector<std::pair<double, double>> trace{}; ///< Evaluations and best cost, at each improvement.
    std::string inputHash = {};
    std::vector<float> centres = {}; ///< Only of an outsider's run, which we cannot make again.
};

struct StudyResults {
    std::map<std::size_t, RunRecord> records; ///< By the number of the run.
    std::vector<std::string> failures = {};
};

} // namespace swarmseg
