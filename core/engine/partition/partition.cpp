#include "core/engine/partition/partition.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace swarmseg {
namespace {

template <typename T>
T total(const std::vector<Part>& parts, T Part::* member)
{
    return std::transform_reduce(parts.begin(), parts.end(), T(), std::plus(), std::mem_fn(member));
}

} // namespace

Partition Partition::ofClusters(const ClassMap& labels, std::vector<Part> parts, std::span<const Key> keys)
{
    Partition partition{{}, std::move(parts)};
    partition.labels = labels.recolored(partition.colors());
    partition.unitLabels = partition.uncroppedUnitLabels = partition.labels;
    for (int index = 0; index < partition.k(); ++index) {
        partition.units.push_back({keys[index], index, partition.parts[index].size});
    }
    return partition;
}

std::vector<float> Partition::centres() const
{
    std::vector<float> values;
    for (const Part& part : parts) {
        values.append_range(part.centre);
    }
    return values;
}

std::vector<Color> Partition::colors() const
{
    std::vector<Color> result(parts.size());
    std::ranges::transform(parts, result.begin(), &Part::color);
    return result;
}

std::int64_t Partition::size() const
{
    return total(parts, &Part::size);
}

double Partition::share(const Part& part) const
{
    return static_cast<double>(part.size) / static_cast<double>(size());
}

double Partition::sse() const
{
    return total(parts, &Part::sse);
}

double Partition::mse() const
{
    return sse() / static_cast<double>(size());
}

double Partition::intra() const
{
    return total(parts, &Part::distance) / static_cast<double>(size());
}

std::optional<double> Partition::inter() const
{
    double sum = 0;
    for (int a = 0; a < k(); ++a) {
        for (int b = 0; b < a; ++b) {
            sum += distanceBetween(parts[a].centre, parts[b].centre);
        }
    }
    return k() > 1 ? std::optional(2 * sum / (k() * (k() - 1))) : std::nullopt;
}

} // namespace swarmseg
