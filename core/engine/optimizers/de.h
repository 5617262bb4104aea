#pragma once

// The steps of differential evolution that ACDE shares.

#include "core/engine/optimizers/agent.h"
#include "core/engine/optimizers/random.h"

#include <array>

namespace swarmseg {

/// Different indices below `size`, none of which is `own`.
std::array<int, 3> threeOthers(int own, int size, Random& random);

/// Each coordinate is the mutant's at that rate, and one is for certain.
Centres binomialCrossover(const Centres& own, const Centres& mutant, double rate, Random& random);

} // namespace swarmseg
