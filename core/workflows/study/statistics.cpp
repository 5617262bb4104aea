#include "core/workflows/study/statistics.h"

#include <Eigen/Core>
#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/quadrature/trapezoidal.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>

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

double logBinomial(std::size_t n, std::size_t k)
{
    const auto logFactorial = [](std::size_t of) { return boost::math::lgamma(static_cast<double>(of) + 1); };
    return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/// The share of all ways to draw `drawn` of the ranks whose sum is as far from its mean as that of the first
/// `drawn`. None if counting them would take too long.
///
/// Optimizers often end at the same value, and a few runs beside a large tie are just where the normal
/// approximation fails. Ranks are therefore measured from the largest tie, and only the others are counted.
std::optional<double> exactRankSumP(const std::vector<double>& ranks, std::size_t drawn)
{
    constexpr std::size_t maxOthers = 40;
    constexpr std::size_t maxCells = 2'000'000;
    std::map<double, int> counts;
    std::ranges::for_each(ranks, [&](double each) { ++counts[each]; });
    const double tie =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;

    std::vector<std::int64_t> scores(ranks.size()); // Doubled, so that they are whole.
    std::ranges::transform(ranks, scores.begin(), [&](double each) { return std::lround(2 * (each - tie)); });
    const auto sumOf = [](std::span<const std::int64_t> some) {
        return std::reduce(some.begin(), some.end());
    };
    const double mean =
        static_cast<double>(sumOf(scores)) * static_cast<double>(drawn) / static_cast<double>(ranks.size());
    const double observed = std::abs(static_cast<double>(sumOf(std::span(scores).first(drawn))) - mean);
    const std::size_t tied = std::erase(scores, 0);
    std::int64_t lowest = 0;
    std::int64_t sums = 1;
    for (const std::int64_t score : scores) {
        lowest += std::min<std::int64_t>(score, 0);
        sums += std::abs(score);
    }
    if (scores.size() > maxOthers || (scores.size() + 1) * sums > maxCells) {
        return std::nullopt;
    }

    // The ways to take so many of the others with such a sum.
    Eigen::ArrayXXd ways = Eigen::ArrayXXd::Zero(sums, std::ssize(scores) + 1);
    ways(-lowest, 0) = 1;
    for (Eigen::Index seen = 0; seen < std::ssize(scores); ++seen) {
        const std::int64_t score = scores[seen];
        const std::int64_t length = sums - std::abs(score);
        for (Eigen::Index taken = seen; taken >= 0; --taken) {
            ways.col(taken + 1).segment(std::max<std::int64_t>(score, 0), length) +=
                ways.col(taken).segment(std::max<std::int64_t>(-score, 0), length);
        }
    }
    const Eigen::ArrayXd distances = (Eigen::ArrayXd::LinSpaced(sums, 0, static_cast<double>(sums - 1)) +
                                      static_cast<double>(lowest) - mean)
                                         .abs();
    double p = 0;
    for (std::size_t taken = drawn - std::min(drawn, tied); taken <= std::min(drawn, scores.size());
         ++taken) {
        p += (distances >= observed - 1e-6).select(ways.col(static_cast<Eigen::Index>(taken)), 0).sum() *
             std::exp(logBinomial(tied, drawn - taken) - logBinomial(ranks.size(), drawn));
    }
    return std::min(1.0, p);
}

using RankTable = std::vector<std::vector<double>>;

/// Friedman's statistic rises with this, as long as ranks move only within their blocks.
double squaredRankSums(const RankTable& blocks)
{
    double squares = 0;
    for (std::size_t treatment = 0; treatment < blocks.front().size(); ++treatment) {
        double sum = 0;
        for (const auto& block : blocks) {
            sum += block[treatment];
        }
        squares += sum * sum;
    }
    return squares;
}

double permutationP(RankTable blocks)
{
    constexpr int draws = 20'000;
    const double observed = squaredRankSums(blocks);
    const auto rest =
        std::span(blocks).subspan(1); // Renaming the treatments changes nothing, so one block can stay.
    double asExtreme = 0;
    double tried = 0;
    const auto count = [&] {
        asExtreme += squaredRankSums(blocks) >= observed ? 1 : 0;
        ++tried;
    };
    if (std::pow(std::tgamma(blocks.front().size() + 1), rest.size()) <= draws) {
        std::ranges::for_each(rest, std::ranges::sort);
        // As an odometer does: a block that has been through all its orders moves the next one on.
        for (bool more = true; more;) {
            count();
            more = std::ranges::any_of(
                rest, [](auto& block) { return std::ranges::next_permutation(block).found; });
        }
    } else {
        std::mt19937 random(1);
        for (int draw = 0; draw <= draws; ++draw) { // The first is the observed one, so p is never 0.
            count();
            std::ranges::for_each(rest, [&](auto& block) { std::ranges::shuffle(block, random); });
        }
    }
    return asExtreme / tried;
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
    all.append_range(second);
    const Ranking ranking = rank(all);
    const auto m = static_cast<double>(first.size());
    const auto n = static_cast<double>(second.size());
    const double u =
        std::reduce(ranking.ranks.begin(), ranking.ranks.begin() + std::ssize(first)) - m * (m + 1) / 2;
    if (const auto p = exactRankSumP(ranking.ranks, first.size())) {
        return {*p, u / (m * n)};
    }
    const double variance = m * n / 12 * (m + n + 1 - ranking.ties / ((m + n) * (m + n - 1)));
    return {variance > 0 ? twoSided((std::abs(u - m * n / 2) - 0.5) / std::sqrt(variance)) : 1, u / (m * n)};
}

std::vector<double> ranksOf(const std::vector<double>& values)
{
    return rank(values).ranks;
}

double nemenyiDifference(std::size_t treatments, std::size_t blocks)
{
    const auto k = static_cast<double>(treatments);
    const auto below = [](double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; };
    // The chance that k normal values lie within `range` of each other, less 0.95.
    const auto excess = [&](double range) {
        const auto withHighest = [&](double z) {
            return k * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi) *
                   std::pow(below(z) - below(z - range), k - 1);
        };
        return boost::math::quadrature::trapezoidal(withHighest, -9.0, 9.0) - 0.95;
    };
    const double studentizedRange =
        boost::math::tools::bisect(excess, 1.0, 12.0, boost::math::tools::eps_tolerance<double>(24)).first;
    return studentizedRange * std::sqrt(k * (k + 1) / (12 * static_cast<double>(blocks)));
}

double signTest(int wins, int losses)
{
    return std::min(1.0,
                    2 * boost::math::cdf(boost::math::binomial(wins + losses, 0.5), std::min(wins, losses)));
}

Friedman friedman(const std::vector<std::vector<double>>& blocks)
{
    const auto n = static_cast<double>(blocks.size());
    const auto k = static_cast<double>(blocks.front().size());
    Friedman result{0, 1, 0, std::vector<double>(blocks.front().size())};
    RankTable ranks;
    double ties = 0;
    for (const auto& block : blocks) {
        const Ranking ranking = rank(block);
        std::ranges::transform(result.meanRanks, ranking.ranks, result.meanRanks.begin(), std::plus());
        ties += ranking.ties;
        ranks.push_back(ranking.ranks);
    }
    double spread = 0;
    for (double& meanRank : result.meanRanks) {
        meanRank /= n;
        spread += std::pow(meanRank - (k + 1) / 2, 2);
    }
    if (spread > 0) {
        result.statistic = 12 * n / (k * (k + 1)) * spread / (1 - ties / (n * k * (k * k - 1)));
        constexpr std::size_t fewBlocks = 30;
        result.p = blocks.size() <= fewBlocks ? permutationP(ranks)
                                              : boost::math::gamma_q((k - 1) / 2, result.statistic / 2);
        result.concordance = result.statistic / (n * (k - 1));
    }
    return result;
}

std::vector<double> holm(const std::vector<double>& ps)
{
    std::vector<std::size_t> order(ps.size());
    std::ranges::iota(order, 0);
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
