// On one axis the best clusters are intervals, so dynamic programming finds them. A table for each k would
// take k passes over the bins. Instead, each cluster is given a price and their number is left free, which
// takes one pass, and the price is adjusted until there are k (Aggarwal, Schieber and Tokuyama 1994; for
// clustering, Grønlund et al. 2017). That is exact because the error of an interval has the Monge property.
#include "core/engine/thresholds/grey_optimum.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

namespace swarmseg {
namespace {

/// The first bin of each cluster, and then the number of bins.
using Cuts = std::vector<int>;

int clusterCount(const Cuts& cuts)
{
    return static_cast<int>(cuts.size()) - 1;
}

class IntervalCosts {
public:
    explicit IntervalCosts(const std::vector<GreyHistogram::Bin>& bins) : before_(1)
    {
        const double middle = bins[bins.size() / 2].level;
        for (const auto& [level, pixels] : bins) {
            before_.push_back(
                {before_.back().pixels + pixels, before_.back().sum + pixels * (level - middle)});
        }
    }

    int size() const { return static_cast<int>(before_.size()) - 1; }

    /// The error of some bins as one cluster, less their sum of squares, which no choice of cuts changes.
    double operator()(int begin, int end) const
    {
        const double sum = before_[end].sum - before_[begin].sum;
        return -sum * sum / (before_[end].pixels - before_[begin].pixels);
    }

    double of(const Cuts& cuts) const
    {
        return std::ranges::fold_left(cuts | std::views::pairwise_transform(std::cref(*this)), 0.0,
                                      std::plus());
    }

private:
    struct Totals {
        double pixels = 0;
        double sum = 0;
    };

    std::vector<Totals> before_;
};

/// The first number from `low` on for which `holds` does, or `end`. It is quick if that is near `low`.
template <typename Predicate>
int gallopTo(int low, int end, const Predicate& holds)
{
    int step = 1;
    while (low + step <= end && !holds(low + step - 1)) {
        low += std::exchange(step, 2 * step);
    }
    const auto undecided = std::views::iota(low, std::min(low + step - 1, end));
    return low +
           static_cast<int>(std::ranges::partition_point(undecided, std::not_fn(holds)) - undecided.begin());
}

/// With the lowest error plus `price` for each cluster (Hirschberg and Larmore 1987). Once a later beginning
/// of the last cluster beats an earlier one, it does so for every later end.
Cuts cheapestCuts(const IntervalCosts& costs, double price)
{
    struct Candidate {
        int begin;
        int firstEnd; ///< From which on it is the best.
    };

    const int size = costs.size();
    std::vector<double> least(size + 1);
    std::vector<int> lastBegin(size + 1);
    std::vector<Candidate> candidates{{0, 1}};
    std::size_t current = 0;
    for (int bin = 1; bin <= size; ++bin) {
        while (current + 1 < candidates.size() && candidates[current + 1].firstEnd <= bin) {
            ++current;
        }
        lastBegin[bin] = candidates[current].begin;
        least[bin] = least[lastBegin[bin]] + costs(lastBegin[bin], bin) + price;

        const auto beatsLast = [&](int end) {
            const int rival = candidates.back().begin;
            return least[bin] + costs(bin, end) < least[rival] + costs(rival, end);
        };
        while (candidates.back().firstEnd > bin && beatsLast(candidates.back().firstEnd)) {
            candidates.pop_back();
        }
        const int firstEnd = gallopTo(std::max(candidates.back().firstEnd, bin) + 1, size + 1, beatsLast);
        if (firstEnd <= size) {
            candidates.push_back({bin, firstEnd});
        }
    }
    Cuts cuts{size};
    while (cuts.back() > 0) {
        cuts.push_back(lastBegin[cuts.back()]);
    }
    std::ranges::reverse(cuts);
    return cuts;
}

/// For two that are equally cheap at some price: the start of one and the end of the other, joined where a
/// cluster of `more` lies within one of `fewer`. That is as cheap again.
Cuts splice(const Cuts& fewer, const Cuts& more, int k)
{
    const int added = k - clusterCount(fewer);
    int joint = 1;
    while (more[joint + added] > fewer[joint]) {
        ++joint;
    }
    Cuts cuts(more.begin(), more.begin() + joint + added);
    cuts.insert(cuts.end(), fewer.begin() + joint, fewer.end());
    return cuts;
}

Cuts bestCuts(const IntervalCosts& costs, int k)
{
    Cuts fewer{0, costs.size()};
    Cuts more(std::from_range, std::views::iota(0, costs.size() + 1));
    while (clusterCount(fewer) < k && k < clusterCount(more)) {
        // At this price the two cost the same, so whatever is cheaper lies between them.
        const double price = (costs.of(fewer) - costs.of(more)) / (clusterCount(more) - clusterCount(fewer));
        Cuts cuts = cheapestCuts(costs, price);
        if (cuts.size() <= fewer.size() || cuts.size() >= more.size()) {
            return splice(fewer, more, k);
        }
        (clusterCount(cuts) < k ? fewer : more) = std::move(cuts);
    }
    return clusterCount(fewer) == k ? fewer : more;
}

} // namespace

double GreyOptimum::gapOf(double otherMse) const
{
    constexpr double rounding = 1e-6; // A run's error is added up from floats.
    return otherMse - mse > rounding * std::max(mse, rounding) ? 100 * (otherMse / mse - 1) : 0;
}

GreyOptimum greyOptimumOf(const GreyHistogram& histogram, int k)
{
    const Cuts cuts = bestCuts(IntervalCosts(histogram.bins), k);
    GreyOptimum optimum;
    double sse = histogram.scatterWithin;
    double allPixels = 0;
    for (const auto [begin, end] : cuts | std::views::pairwise) {
        const auto bins = std::span(histogram.bins).subspan(begin, end - begin);
        double size = 0;
        double offsets = 0;
        for (const auto& [level, pixels] : bins) {
            size += pixels;
            offsets += pixels * (level - bins.front().level);
        }
        const double centre = optimum.centres.emplace_back(bins.front().level + offsets / size);
        for (const auto& [level, pixels] : bins) {
            sse += pixels * (level - centre) * (level - centre);
        }
        allPixels += size;
    }
    optimum.mse = sse / allPixels;
    return optimum;
}

std::vector<double> thresholdsBetween(std::vector<double> centres)
{
    std::ranges::sort(centres);
    return {std::from_range, centres | std::views::pairwise_transform(
                                           [](double low, double high) { return std::midpoint(low, high); })};
}

} // namespace swarmseg
