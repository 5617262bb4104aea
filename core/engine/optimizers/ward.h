#pragma once

#include "core/engine/optimizers/agent.h"

namespace swarmseg {

/// Merges the two clusters whose union adds the least error (Ward 1963) until at most `k` are left, and
/// returns their centres. A union takes the place of its earlier part.
Centres mergeDownTo(int k, const Centres& centres, const Eigen::ArrayXd& weights);

} // namespace swarmseg
