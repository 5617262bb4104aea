#include "tests/support/evaluation_log.h"

#include "core/engine/optimizers/algorithm.h"
#include "core/engine/optimizers/search.h"

#include <algorithm>
#include <numeric>

namespace swarmseg::test {

const Summary& evenCloud()
{
    static const Summary summary = [] {
        constexpr std::size_t count = 300;
        Random random(7);
        std::vector<float> coordinates(3 * count);
        for (std::size_t index = 0; index < coordinates.size(); ++index) {
            coordinates[index] =
                static_cast<float>(random.uniform() * static_cast<double>(100 - 20 * (index % 3)));
        }
        return Summary{PointSet(3, coordinates, std::vector(count, 1.0))};
    }();
    return summary;
}

Centres cloudLowest(Eigen::Index rows)
{
    return asCentre(evenCloud().points.lowest()).replicate(rows, 1);
}

Centres cloudHighest(Eigen::Index rows)
{
    return asCentre(evenCloud().points.highest()).replicate(rows, 1);
}

Centres cloudRange(Eigen::Index rows)
{
    return cloudHighest(rows) - cloudLowest(rows);
}

bool areCloudPoints(const Centres& centres)
{
    const PointSet& points = evenCloud().points;
    Eigen::Index found = 0;
    for (int i = 0; i < points.size(); ++i) {
        found += ((centres.rowwise() - asCentre(points.point(i))) == 0).rowwise().all().count();
    }
    return found == centres.rows();
}

std::vector<Evaluation> evaluationsOf(const std::string& algorithm, const ParameterValues& parameters, int k,
                                      int budget, std::optional<int> maxK)
{
    std::vector<Evaluation> log;
    const auto note = [&](const Agent& proposed, const Agent& result) { log.push_back({proposed, result}); };
    Search search(evenCloud(), {k, 1, budget, maxK, note});
    algorithmNamed(algorithm).run(search, algorithmNamed(algorithm).argumentsFrom(parameters, true));
    return log;
}

std::vector<Agent> resultsOf(std::span<const Evaluation> evaluations)
{
    std::vector<Agent> results(evaluations.size());
    std::ranges::transform(evaluations, results.begin(), &Evaluation::result);
    return results;
}

Agent bestOf(std::span<const Evaluation> evaluations)
{
    return std::ranges::min_element(evaluations, {}, [](const Evaluation& each) { return each.result.cost; })
        ->result;
}

std::vector<int> nearestLabels(const Centres& centres)
{
    const PointSet& points = evenCloud().points;
    std::vector<int> labels(points.size());
    for (int i = 0; i < points.size(); ++i) {
        (centres.rowwise() - asCentre(points.point(i))).square().rowwise().sum().minCoeff(&labels[i]);
    }
    return labels;
}

Centres meansOfLabels(const std::vector<int>& labels, Eigen::Index k)
{
    const PointSet& points = evenCloud().points;
    Centres means = Centres::Zero(k, points.dimensions());
    for (int i = 0; i < points.size(); ++i) {
        means.row(labels[i]) +=
            asCentre(points.point(i)) / static_cast<float>(std::ranges::count(labels, labels[i]));
    }
    return means;
}

bool areClose(const Centres& first, const Centres& second)
{
    return first.rows() == second.rows() && ((first - second).abs() < 2e-3F).all();
}

double meanOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace swarmseg::test
