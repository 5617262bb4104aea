#include "core/workflows/comparison/measures.h"

#include "core/engine/base/numbers.h"
#include "core/engine/metrics/validity.h"
#include "core/workflows/comparison/quality.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace swarmseg {
namespace {

using Value = std::optional<double>;
using enum Measure::Better;
using enum Measure::Scope;

Value searchMse(const Contender& contender)
{
    const Run& run = *contender.run;
    // The search may have seen more pixels than count.
    const bool sawTheSame = run.partition.unitLabels == run.partition.uncroppedUnitLabels;
    return run.search() != nullptr && sawTheSame
               ? Value(run.search()->clustering.costBeforePolish / static_cast<double>(run.partition.size()))
               : std::nullopt;
}

Value polishGain(const Contender& contender)
{
    if (contender.run->search() == nullptr) {
        return std::nullopt;
    }
    const Clustering& clustering = contender.run->search()->clustering;
    return clustering.costBeforePolish > 0
               ? std::round(1e5 * (1 - clustering.costAfterPolish / clustering.costBeforePolish)) / 1e3
               : 0;
}

Value iterationMilliseconds(const Contender& contender)
{
    const SearchResult* search = contender.run->search();
    return search != nullptr
               ? Value(search->clustering.searchMilliseconds / std::max(1, search->clustering.iterations))
               : std::nullopt;
}

template <double Scores::* Score>
Value score(const Contender& contender)
{
    return contender.scores ? Value(*contender.scores.*Score) : std::nullopt;
}

template <double Likeness::* Score>
Value likeness(const Contender& contender)
{
    return contender.likeness ? Value(*contender.likeness.*Score) : std::nullopt;
}

/// Regions of one colour may well lie apart, which an index of clusters would count against them.
template <Value (*Index)(std::span<const Part>)>
Value validity(const Contender& contender)
{
    return contender.run->partition.hasRegions() || !contender.settings.hasCentres()
               ? std::nullopt
               : Index(contender.run->partition.parts);
}

/// Selected objects and taught classes have no centres to measure from.
template <auto Distance>
Value fromCentres(const Contender& contender)
{
    return contender.settings.hasCentres() ? Value((contender.run->partition.*Distance)()) : std::nullopt;
}

template <Value Fidelity::* Score>
Value fidelity(const Contender& contender)
{
    return contender.fidelity ? *contender.fidelity.*Score : std::nullopt;
}

Value optimumMse(const Contender& contender)
{
    return contender.optimum ? Value(contender.optimum->mse) : std::nullopt;
}

Value gapToOptimum(const Contender& contender)
{
    return contender.optimum ? Value(contender.optimum->gapOf(contender.run->partition.mse())) : std::nullopt;
}

Value indexCost(const Contender& contender)
{
    return contender.indexName() && contender.run->partition.k() > 1 ? Value(contender.trace().back().cost)
                                                                     : std::nullopt;
}

Value agreement(const Contender& contender)
{
    return contender.agreement ? Value(contender.agreement->adjustedRand) : std::nullopt;
}

} // namespace

std::span<const Measure> measures()
{
    static const std::vector<Measure> all{
        {"k", "k", "The number of clusters, or regions.", Neither, Any, 1,
         [](const Contender& c) -> Value { return c.run->partition.k(); }},
        {"accuracy", "Accuracy",
         "The share of rows in the right class, under the best one-to-one matching. Higher is better.",
         Higher, Any, 3, score<&Scores::accuracy>},
        {"f_measure", "F",
         "F-measure: how well each known class is matched by some cluster. Higher is better.", Higher, Any, 3,
         score<&Scores::fMeasure>},
        {"adjusted_rand", "Rand",
         "Adjusted Rand index with the known classes: 1 is perfect, and 0 is chance. Higher is better.",
         Higher, Any, 3, score<&Scores::adjustedRand>},
        {"covering", "Covering",
         "How well the regions of the truth are covered: for each, the best intersection over union, "
         "weighted by area. Higher is better.",
         Higher, Any, 3, likeness<&Likeness::covering>},
        {"pri", "PRI",
         "Probabilistic Rand index: the share of pairs of pixels on which the run and the truth agree. "
         "Higher is better.",
         Higher, Any, 3, likeness<&Likeness::rand>},
        {"vi", "VI",
         "Variation of information: the bits in which the run and the truth differ. Lower is better.", Lower,
         Any, 3, likeness<&Likeness::variation>},
        {"mse", "MSE",
         "The mean squared distance from a pixel or row to its centre, over all of them. Lower is better.",
         Lower, SameProblem, 5, fromCentres<&Partition::mse>},
        {"optimum_mse", "Optimum",
         "The lowest MSE that so many clusters of these grey levels can have, found exactly.", Neither,
         SameProblem, 5, optimumMse},
        {"gap_percent", "Gap %", "How far the MSE lies above that optimum. Lower is better.", Lower,
         SameProblem, 2, gapToOptimum},
        {"sse", "SSE", "The sum of those squared distances: what the optimizers minimise. Lower is better.",
         Lower, SameProblem, 5, fromCentres<&Partition::sse>},
        {"intra", "Intra", "The mean distance from a pixel to its centre. Lower means tighter classes.",
         Lower, SameProblem, 4, fromCentres<&Partition::intra>},
        {"inter", "Inter",
         "The mean distance between two centres. Higher means classes that lie further apart.", Higher,
         SameProblem, 4, fromCentres<&Partition::inter>},
        {"psnr", "PSNR",
         "Peak signal-to-noise ratio of the mean-colour picture to the photo, in decibels. Higher is better.",
         Higher, SameProblem, 4, fidelity<&Fidelity::psnr>},
        {"ssim", "SSIM",
         "Structural similarity of the mean-colour picture to the photo: 1 is the same. Higher is better.",
         Higher, SameProblem, 4, fidelity<&Fidelity::ssim>},
        {"davies_bouldin", "DB",
         "Davies-Bouldin: how much a class overlaps its closest rival. Lower is better.", Lower, SameFeatures,
         3, validity<daviesBouldin>},
        {"calinski_harabasz", "CH",
         "Calinski-Harabasz: the variance between classes over that within them. Higher is better.", Higher,
         SameFeatures, 4, validity<calinskiHarabasz>},
        {"index_cost", "Index",
         "What a method that finds k minimised, before the polish: 1 / CH, CS, DB or 1 - silhouette, as it "
         "was set.",
         Lower, SameIndex, 4, indexCost},
        {"search_mse_estimate", "Before polish",
         "The MSE that the search reached before the polish, estimated on a sample. Lower is better.", Lower,
         SameProblem, 4, searchMse},
        {"polish_gain_percent_estimate", "Polish %",
         "How much of that error the final K-means steps removed, estimated on a sample. A large gain means "
         "that the search had not settled.",
         Neither, Any, 2, polishGain},
        {"evaluations", "Evals",
         "Evaluations: passes of a set of centres over the summary. Fewer is less work.", Lower, Any, 1,
         [](const Contender& c) -> Value {
             return c.trace().empty() ? 0 : static_cast<double>(c.trace().back().evaluations);
         }},
        {"time_ms", "ms",
         "Milliseconds for the search, the polish and labelling every pixel. Lower is better.", Lower, Any, 2,
         [](const Contender& c) -> Value { return c.run->ownMilliseconds(); }},
        {"iterations", "Iterations",
         "The generations or rounds that the search began; for K-means, its starts.", Neither, Any, 1,
         [](const Contender& c) {
             return c.run->search() != nullptr ? Value(c.run->search()->clustering.iterations) : std::nullopt;
         },
         false},
        {"iteration_ms", "ms an iteration",
         "The time of the search over its iterations; for K-means, over its starts.", Lower, Any, 2,
         iterationMilliseconds, false},
        {"agreement", "Agree",
         "Agreement with the selected run (adjusted Rand index): 1 is the same picture, and 0 is chance. "
         "Neither is better.",
         Neither, Any, 3, agreement},
    };
    return all;
}

const Measure& measureNamed(std::string_view key)
{
    return *std::ranges::find(measures(), key, &Measure::key);
}

bool Measure::appliesTo(const Comparison& comparison) const
{
    // These arrive late, and their columns should not jump in then.
    if (of == agreement) {
        return comparison.contenders.size() > 1;
    }
    if (of == fidelity<&Fidelity::psnr> || of == fidelity<&Fidelity::ssim>) {
        return !comparison.contenders.empty() && comparison.input->isPhoto() && comparison.hasCentres();
    }
    if (of == optimumMse || of == gapToOptimum) {
        return std::ranges::any_of(comparison.contenders, [&](const Contender& each) {
            return hasExactOptimum(*comparison.input, each);
        });
    }
    return isColumn && std::ranges::any_of(comparison.contenders,
                                           [&](const Contender& each) { return valueOf(each).has_value(); });
}

bool Measure::isBest(const Comparison& comparison, std::size_t index) const
{
    const Contender& own = comparison.contenders[index];
    if (better == Neither || !own.run) {
        return false;
    }
    bool beatsOne = false;
    for (const Contender& rival : comparison.contenders) {
        const bool sameFeatures = own.features() == rival.features();
        const std::array withinScope{rival.run && sameProblem(*own.run, *rival.run), sameFeatures,
                                     sameFeatures && own.indexName() == rival.indexName(), true};
        if (!withinScope[static_cast<int>(scope)]) {
            continue;
        }
        const Value value = valueOf(own);
        const Value other = valueOf(rival);
        // A long whole number shows digits that mean nothing.
        constexpr double negligible = 1e-5;
        if (value && other && rounded(*value, digits) != rounded(*other, digits) &&
            std::abs(*value - *other) > negligible * std::abs(*value)) {
            if ((*other < *value) == (better == Lower)) {
                return false;
            }
            beatsOne = true;
        }
    }
    return beatsOne;
}

} // namespace swarmseg
