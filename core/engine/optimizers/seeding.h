#pragma once

#include "core/engine/optimizers/search.h"

namespace swarmseg {

/// Draws points in proportion to their share of the error.
Roulette rouletteByError(const PointSet& points, std::span<const float> squaredDistances);

/// k-means++ (Arthur and Vassilvitskii 2007): each centre is drawn by the error that the earlier ones leave.
/// Every point meets every centre once, so this counts as one evaluation.
Centres spreadCentres(Search& search);

/// With `count` more, on points that the roulette draws.
Centres withMore(Centres centres, int count, const Roulette& byError, Search& search);

} // namespace swarmseg
