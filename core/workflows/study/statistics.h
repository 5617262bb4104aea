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

/// Exact, ties included, if at most 40 values lie outside the largest tie; else by the normal approximation,
/// with the corrections for ties and continuity.
MannWhitney mannWhitney(std::span<const double> first, std::span<const double> second);

struct Friedman {
    double statistic;
    double p;
    double concordance; ///< Kendall's W: 0 if the blocks disagree wholly, and 1 if they rank alike.
    std::vector<double> meanRanks;
};

/// Each block has a value for each treatment; the lowest gets rank 1. For up to 30 blocks, p comes from
/// permuting the ranks within them: in every way if those are few, else in 20,000 random ones.
Friedman friedman(const std::vector<std::vector<double>>& blocks);

/// By how much two mean ranks must differ for Nemenyi's test at p = 0.05 (Demšar 2006).
double nemenyiDifference(std::size_t treatments, std::size_t blocks);

/// From 1 for the lowest; equal values share their mean rank.
std::vector<double> ranksOf(const std::vector<double>& values);

/// The exact two-sided p of the sign test.
double signTest(int wins, int losses);

/// Holm's step-down correction of a family of p-values.
std::vector<double> holm(const std::vector<double>& ps);

/// Hoffman and Gardner's index as Chircop uses it: the mean change of a result at the two ends of a
/// parameter.
double sensitivityIndex(double atLow, double atDefault, double atHigh);

} // namespace swarmseg
