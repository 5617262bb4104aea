#pragma once

// What the swarms that are given k have in common.

#include "core/engine/optimizers/algorithm.h"
#include "core/engine/optimizers/search.h"

#include <ranges>

namespace swarmseg {

using Swarm = std::vector<Agent>;

struct SwarmSizes {
    int least = 2;
    int published = 400;
};

/// Those of every swarm, around the algorithm's `own`.
std::vector<Parameter> swarmParameters(const std::vector<Parameter>& own, const SwarmSizes& sizes = {});

/// For the four hybrids of Fong et al.: their paper and our departures from it, and then `own`.
Source hybridSource(const Source& own);

int swarmSize(const Arguments& arguments);

/// `size` evaluated agents, each on k different random rows.
Swarm newAgents(Search& search, int size);

/// Shows the swarm to whoever watches, and starts another generation unless the search is over.
bool nextGeneration(Search& search, const Arguments& arguments, const Swarm& swarm);

/// Best first; equals keep their order.
void sortByCost(Swarm& swarm);

} // namespace swarmseg
