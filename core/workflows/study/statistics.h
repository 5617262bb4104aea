#pragma once

#include <span>
#include <vector>

namespace swarmseg {

/// A sample that is not empty.
class Sample {
public:
    explicit Sample(std::vector<double> values);

    std::span<const double> sorted() const { return values_; }
    /// Interpolated between neighbours; 0 gives the least value and 1 the greatest.
    double quantile(double share) const;
    double median() const { return quantile(0.5); }
    double mean() const;
    /// With n - 1; 0 for a single value.
    double deviation() const;

private:
    std::vector<double> values_;
};

struct MannWhitney {
    double p;           ///< Two-sided.
    double superiority; ///< Vargha and Delaney's A: the chance that the first is the greater, ties counting
                        ///< half.
};

/// Exact if there are no ties and a sample has at most 8 values; else by the normal approximation, with the
/// corrections for ties and continuity.
MannWhitney mannWhitney(std::span<const double> first, std::span<const double> second);

struct Friedman {
    double statistic;
    double p;
    double concordance; ///< Kendall's W: 0 if the blocks disagree wholly, and 1 if they rank alike.
    std::vector<double> meanRanks;
    std::size_t blocks;

    /// Two-sided, for the difference between two treatments' mean ranks. Not corrected.
    double pBetween(std::size_t first, std::size_t second) const;
};

/// Each block has a value for each treatment; the lowest gets rank 1.
Friedman friedman(const std::vector<std::vector<double>>& blocks);

/// Holm's step-down correction of a family of p-values.
std::vector<double> holm(const std::vector<double>& ps);

/// Hoffman and Gardner's index as Chircop uses it: the mean change of a result at the two ends of a
/// parameter.
double sensitivityIndex(double atLow, double atDefault, double atHigh);

} // namespace swarmseg
