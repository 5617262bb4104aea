#pragma once

#include "core/engine/optimizers/agent.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// Something particular to an algorithm, which a watcher sees beside the agents.
struct Highlight {
    enum class Kind {
        Abandoned, ///< These centres are given up.
        Pull,      ///< Each is drawn toward the same row of `target`.
        Leader     ///< The others go by them.
    };

    Kind kind;
    Centres centres;
    Centres target = {};
};

/// The pheromone at one point of the summary.
struct Scent {
    float strength;  ///< From 0 to 1.
    int cluster = 0; ///< That it leads to.
};

/// A population at one moment of a search.
struct Moment {
    struct Member {
        int id;
        Centres centres;
    };

    std::int64_t evaluations = 0;
    std::vector<Member> members = {}; ///< By rising id.
    /// The mean distance from a centre of an agent to the nearest centre of the best agent, so it does not
    /// depend on the order of the centres. None for a single agent.
    std::optional<double> diversity = std::nullopt;
    std::vector<Highlight> highlights = {}; ///< Of the way from the moment before.
    std::vector<Scent> scents = {};         ///< Empty, or one for each point.
};

/// What a search looked like, for people who watch it. However long the search is, this stays small: it
/// keeps evenly spaced moments, and some of the agents of a large swarm.
class SearchRecording {
public:
    static constexpr std::size_t maxMembers = 50;
    static constexpr std::size_t maxMoments = 512;

    /// The population, as the optimizer shows it.
    void addPopulation(std::int64_t evaluations, std::span<const Agent> agents);
    /// Stands in for the population of an optimizer that shows none.
    void addEvaluated(std::int64_t evaluations, std::span<const Agent> agents);

    // These go into the next moment.

    /// `meaning` is for the key: "abandoned nest".
    void addHighlight(const std::string& meaning, Highlight highlight);
    void setScents(std::vector<Scent> scents) { next_.scents = std::move(scents); }

    const std::vector<Moment>& moments() const { return moments_; }
    const std::map<Highlight::Kind, std::string>& meanings() const { return meanings_; }

private:
    void add(std::int64_t evaluations, std::span<const Agent> agents);
    void thin();

    std::vector<Moment> moments_;
    std::map<Highlight::Kind, std::string> meanings_;
    Moment next_;
    bool hasPopulation_ = false;
    std::size_t seen_ = 0;
    std::size_t stride_ = 1; ///< Every such moment is kept, and the latest.
};

} // namespace swarmseg
