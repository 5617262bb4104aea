#include "core/engine/table/importance_sample.h"

#include "core/engine/kernels/assign_points.h"
#include "core/engine/optimizers/seeding.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

namespace swarmseg {
namespace {

/// Rounds of centres drawn by the error that is left, as in k-means|| (Bahmani et al. 2012).
Assignment roughClustering(const PointSet& points)
{
    constexpr int roundCount = 4;
    constexpr int centresInRound = 12;
    Random random(1);
    Assignment nearest = assignPoints(points, points.point(points.size() / 2));
    for (int round = 0; round < roundCount; ++round) {
        const Roulette byError = rouletteByError(points, nearest.squaredDistances);
        std::vector<float> centres;
        for (int added = 0; added < centresInRound; ++added) {
            centres.append_range(points.point(byError.spin(random)));
        }
        const Assignment toAdded = assignPoints(points, centres);
        for (int i = 0; i < points.size(); ++i) {
            if (toAdded.squaredDistances[i] < nearest.squaredDistances[i]) {
                nearest.squaredDistances[i] = toAdded.squaredDistances[i];
                nearest.labels[i] = 1 + round * centresInRound + toAdded.labels[i];
            }
        }
    }
    return nearest;
}

} // namespace

std::vector<double> importanceOf(const PointSet& points)
{
    const Assignment rough = roughClustering(points);
    std::vector<double> clusterWeights(std::ranges::max(rough.labels) + 1);
    double error = 0;
    for (int i = 0; i < points.size(); ++i) {
        clusterWeights[rough.labels[i]] += points.weights()[i];
        error += points.weights()[i] * rough.squaredDistances[i];
    }
    const auto clusters =
        static_cast<double>(std::ssize(clusterWeights) - std::ranges::count(clusterWeights, 0));

    // A third each: by a point's error, by how small its cluster is, and by its weight alone.
    std::vector<double> importance(points.size());
    for (int i = 0; i < points.size(); ++i) {
        const double ofError = error > 0 ? rough.squaredDistances[i] / error : 1 / points.totalWeight();
        importance[i] =
            points.weights()[i] / 3 *
            (ofError + 1 / (clusters * clusterWeights[rough.labels[i]]) + 1 / points.totalWeight());
    }
    return importance;
}

WeightedSample sampleByImportance(const PointSet& points, std::span<const double> importance, int count)
{
    // A point is taken once at most, so the draws that the certain ones cannot use go to the others.
    double draws = count;
    for (int round = 0; round < 3; ++round) {
        draws *= count / std::transform_reduce(importance.begin(), importance.end(), 0.0, std::plus(),
                                               [&](double each) { return std::min(1.0, draws * each); });
    }
    // At even steps rather than at random: neighbours in the list lie near each other.
    WeightedSample sample;
    double due = 0.5;
    for (int i = 0; i < points.size(); ++i) {
        const double chance = std::min(1.0, draws * importance[i]);
        due += chance;
        if (due >= 1) {
            due -= 1;
            sample.indices.push_back(i);
            sample.weights.push_back(points.weights()[i] / chance);
        }
    }
    return sample;
}

WeightedSample sampleEvenly(const PointSet& points, int count)
{
    std::vector<int> all(points.size());
    std::ranges::iota(all, 0);
    WeightedSample sample;
    std::ranges::sample(all, std::back_inserter(sample.indices), count, std::mt19937(1));
    std::ranges::transform(sample.indices, std::back_inserter(sample.weights),
                           [&](int index) { return points.weights()[index]; });
    const double gain =
        points.totalWeight() / std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
    std::ranges::for_each(sample.weights, [&](double& weight) { weight *= gain; });
    return sample;
}

} // namespace swarmseg
