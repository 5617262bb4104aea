#include "core/workflows/study/statistics.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace swarmseg {
namespace {

struct Ranking {
    std::vector<double> ranks; ///< From 1; equal values share their mean rank.
    double ties = 0;           ///< The sum of t^3 - t over the groups of t equal values.
};

Ranking rank(const std::vector<double>& values)
{
    const Sample sample(values);
    Ranking ranking;
    for (const double value : values) {
        const auto equal = std::ranges::equal_range(sample.sorted(), value);
        const auto count = static_cast<double>(equal.size());
        ranking.ranks.push_back(static_cast<double>(equal.begin() - sample.sorted().begin()) +
                                (count + 1) / 2);
        ranking.ties += count * count - 1;
    }
    return ranking;
}

double twoSided(double z)
{
    return std::min(1.0, std::erfc(z / std::numbers::sqrt2));
}

/// The chance of a U of at most `u`. The counts are the coefficients of a Gaussian binomial.
double exactLowerTail(std::size_t u, std::size_t few, std::size_t many)
{
    std::vector<double> chances(u + 1);
    chances[0] = 1;
    for (std::size_t i = 1; i <= few; ++i) {
        for (std::size_t at = u; at >= many + i; --at) {
            chances[at] -= chances[at - many - i];
        }
        for (std::size_t at = i; at <= u; ++at) {
            chances[at] += chances[at - i];
        }
        std::ranges::for_each(chances, [&](double& chance) {
            chance *= static_cast<double>(i) / static_cast<double>(many + i);
        });
    }
    return std::reduce(chances.begin(), chances.end());
}

} // namespace

Sample::Sample(std::vector<double> values) : values_(std::move(values))
{
    std::ranges::sort(values_);
}

double Sample::quantile(double share) const
{
    const double place = share * static_cast<double>(values_.size() - 1);
    const double below = values_[static_cast<std::size_t>(place)];
    const double above = values_[static_cast<std::size_t>(std::ceil(place))];
    return below == above ? below : std::lerp(below, above, place - std::floor(place));
}

double Sample::mean() const
{
    // About the first value, so that equal values have exactly that mean.
    const double sum = std::transform_reduce(values_.begin(), values_.end(), 0.0, std::plus(),
                                             [&](double value) { return value - values_.front(); });
    return values_.front() + sum / static_cast<double>(values_.size());
}

double Sample::deviation() const
{
    const double centre = mean();
    const double squares =
        std::transform_reduce(values_.begin(), values_.end(), 0.0, std::plus(),
                              [&](double value) { return (value - centre) * (value - centre); });
    return values_.size() > 1 ? std::sqrt(squares / static_cast<double>(values_.size() - 1)) : 0;
}

MannWhitney mannWhitney(std::span<const double> first, std::span<const double> second)
{
    std::vector<double> all(first.begin(), first.end());
    all.insert(all.end(), second.begin(), second.end());
    const Ranking ranking = rank(all);
    const auto m = static_cast<double>(first.size());
    const auto n = static_cast<double>(second.size());
    const double u =
        std::reduce(ranking.ranks.begin(), ranking.ranks.begin() + std::ssize(first)) - m * (m + 1) / 2;
    const std::size_t few = std::min(first.size(), second.size());
    if (ranking.ties == 0 && few <= 8) {
        const double tail =
            exactLowerTail(static_cast<std::size_t>(std::min(u, m * n - u)), few, all.size() - few);
        return {std::min(1.0, 2 * tail), u / (m * n)};
    }
    const double variance = m * n / 12 * (m + n + 1 - ranking.ties / ((m + n) * (m + n - 1)));
    return {variance > 0 ? twoSided((std::abs(u - m * n / 2) - 0.5) / std::sqrt(variance)) : 1, u / (m * n)};
}

double Friedman::pBetween(std::size_t first, std::size_t second) const
{
    const auto k = static_cast<double>(meanRanks.size());
    return twoSided(std::abs(meanRanks[first] - meanRanks[second]) /
                    std::sqrt(k * (k + 1) / (6 * static_cast<double>(blocks))));
}

Friedman friedman(const std::vector<std::vector<double>>& blocks)
{
    const auto n = static_cast<double>(blocks.size());
    const auto k = static_cast<double>(blocks.front().size());
    Friedman result{0, 1, 0, std::vector<double>(blocks.front().size()), blocks.size()};
    double ties = 0;
    for (const auto& block : blocks) {
        const Ranking ranking = rank(block);
        std::ranges::transform(result.meanRanks, ranking.ranks, result.meanRanks.begin(), std::plus());
        ties += ranking.ties;
    }
    double spread = 0;
    for (double& meanRank : result.meanRanks) {
        meanRank /= n;
        spread += std::pow(meanRank - (k + 1) / 2, 2);
    }
    if (spread > 0) {
        result.statistic = 12 * n / (k * (k + 1)) * spread / (1 - ties / (n * k * (k * k - 1)));
        result.p = boost::math::gamma_q((k - 1) / 2, result.statistic / 2);
        result.concordance = result.statistic / (n * (k - 1));
    }
    return result;
}

std::vector<double> holm(const std::vector<double>& ps)
{
    std::vector<std::size_t> order(ps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ps[index]; });
    std::vector<double> corrected(ps.size());
    double highest = 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        highest = std::max(highest, static_cast<double>(ps.size() - place) * ps[order[place]]);
        corrected[order[place]] = std::min(1.0, highest);
    }
    return corrected;
}

double sensitivityIndex(double atLow, double atDefault, double atHigh)
{
    return (std::abs(atDefault - atLow) + std::abs(atDefault - atHigh)) / 2;
}

} // namespace swarmseg
