#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace swarmseg {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    /// In [0, 1).
    double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
    double normal() { return normal_(engine_); }
    /// In [0, count).
    int below(int count) { return static_cast<int>(uniform() * count); }

    /// Calls `visit` for each index below `count` with the given chance, without a draw for each.
    template <typename Visit>
    void forSome(int count, double chance, const Visit& visit)
    {
        for (int i = failuresBefore(chance, count); i < count; i += 1 + failuresBefore(chance, count)) {
            visit(i);
        }
    }

private:
    /// How many trials fail before the next succeeds; at most `limit`.
    int failuresBefore(double successRate, int limit)
    {
        const double failures = std::log(1 - uniform()) / std::log1p(-successRate);
        return successRate > 0 && failures < limit ? static_cast<int>(failures) : limit;
    }

    std::mt19937_64 engine_;
    std::normal_distribution<double> normal_;
};

/// Draws indices in proportion to their weights.
class Roulette {
public:
    explicit Roulette(std::span<const double> weights) : cumulative_(weights.size())
    {
        std::partial_sum(weights.begin(), weights.end(), cumulative_.begin());
    }

    double total() const { return cumulative_.back(); }

    /// The last index, if no weight is positive.
    int spin(Random& random) const
    {
        const auto slot =
            std::upper_bound(cumulative_.begin(), cumulative_.end() - 1, random.uniform() * total());
        return static_cast<int>(slot - cumulative_.begin());
    }

private:
    std::vector<double> cumulative_;
};

} // namespace swarmseg
