#include "core/engine/optimizers/seeding.h"

namespace swarmseg {

Roulette rouletteByError(const PointSet& points, std::span<const float> squaredDistances)
{
    std::vector<double> errors(points.size());
    std::ranges::transform(points.weights(), squaredDistances, errors.begin(), std::multiplies());
    return Roulette(errors);
}

Centres withMore(Centres centres, int count, const Roulette& byError, Search& search)
{
    centres.conservativeResize(centres.rows() + count, Eigen::NoChange);
    for (auto added : centres.bottomRows(count).rowwise()) {
        added = asCentre(search.points().point(byError.spin(search.random())));
    }
    return centres;
}

Centres spreadCentres(Search& search)
{
    const PointSet& points = search.points();
    Centres centres(search.k(), points.dimensions());
    std::vector<float> nearest(points.size(), std::numeric_limits<float>::infinity());
    int row = search.randomRow();
    double sse = 0;
    for (auto centre : centres.rowwise()) {
        centre = asCentre(points.point(row));
        const Assignment toNew = assignPoints(points, points.point(row));
        std::ranges::transform(nearest, toNew.squaredDistances, nearest.begin(),
                               [](float before, float now) { return std::min(before, now); });
        const Roulette roulette = rouletteByError(points, nearest);
        sse = roulette.total();
        row = roulette.spin(search.random());
    }
    search.record(centres, sse);
    return centres;
}

} // namespace swarmseg
