#include "core/segmentation/segmentation.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace swarmseg {
namespace {

template <typename T>
T total(const std::vector<Cluster>& clusters, T Cluster::* member)
{
    return std::transform_reduce(clusters.begin(), clusters.end(), T(), std::plus(), std::mem_fn(member));
}

} // namespace

std::vector<Color> Segmentation::colors() const
{
    std::vector<Color> result(clusters.size());
    std::ranges::transform(clusters, result.begin(), &Cluster::color);
    return result;
}

std::int64_t Segmentation::size() const
{
    return total(clusters, &Cluster::size);
}

double Segmentation::share(const Cluster& cluster) const
{
    return static_cast<double>(cluster.size) / static_cast<double>(size());
}

double Segmentation::sse() const
{
    return total(clusters, &Cluster::sse);
}

double Segmentation::mse() const
{
    return sse() / static_cast<double>(size());
}

double Segmentation::intra() const
{
    return total(clusters, &Cluster::distance) / static_cast<double>(size());
}

std::optional<double> Segmentation::inter() const
{
    double sum = 0;
    for (int a = 0; a < k(); ++a) {
        for (int b = 0; b < a; ++b) {
            sum += distanceBetween(clusters[a].centre, clusters[b].centre);
        }
    }
    return k() > 1 ? std::optional(2 * sum / (k() * (k() - 1))) : std::nullopt;
}

} // namespace swarmseg
