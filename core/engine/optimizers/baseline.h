#pragma once

// What the general optimizers have in common, which the field uses as baselines. Their papers know nothing of
// K-means, so the paper preset runs them bare. By default they get the same help as the hybrids do.

#include "core/engine/optimizers/swarm.h"

namespace swarmseg {

/// Those of every swarm and `guided`, around the algorithm's `own`.
std::vector<Parameter> baselineParameters(std::vector<Parameter> own, const SwarmSizes& sizes);
/// `own`, and what `guided` changes.
Source baselineSource(Source own);

/// The first population, evaluated: on points of the data if guided, else anywhere within its bounds.
Swarm firstPopulation(Search& search, const Arguments& arguments);
/// With a K-means step if guided.
void evaluateBaseline(Search& search, const Arguments& arguments, std::span<Agent> agents);

/// A draw from [0, 1) for each coordinate of k centres.
Centres uniformDraws(Search& search);

} // namespace swarmseg
