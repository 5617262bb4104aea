#pragma once

// What the four hybrids of Fong, Deb, Yang and Zhuang 2014 have in common. The paper does not say where
// K-means enters; here every evaluation is a K-means step, without which the swarms stall well above the
// optimum. A new agent starts on random rows: the paper's means of a random labelling all lie at the grand
// mean.

#include "core/engine/optimizers/algorithm.h"
#include "core/engine/optimizers/search.h"

namespace swarmseg {

using Swarm = std::vector<Agent>;

/// Those of every swarm, around the algorithm's `own`.
std::vector<Parameter> swarmParameters(const std::vector<Parameter>& own);

int swarmSize(const Arguments& arguments);

/// `size` evaluated agents, each on k different random rows.
Swarm newAgents(Search& search, int size);

bool nextGeneration(Search& search, const Arguments& arguments);

/// Best first; equals keep their order.
void sortByCost(Swarm& swarm);

} // namespace swarmseg
