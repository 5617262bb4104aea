#include "core/comparison/measures.h"

#include "core/base/numbers.h"
#include "core/metrics/validity.h"

namespace swarmseg {
namespace {

using Value = std::optional<double>;
using enum Measure::Better;
using enum Measure::Scope;

Value searchMse(const Contender& contender)
{
    return contender.run->clustering.costBeforePolish /
           static_cast<double>(contender.run->segmentation.size());
}

Value polishGain(const Contender& contender)
{
    const Clustering& clustering = contender.run->clustering;
    return clustering.costBeforePolish > 0
               ? std::round(1e5 * (1 - clustering.costAfterPolish / clustering.costBeforePolish)) / 1e3
               : 0;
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
template <Value (*Index)(std::span<const Cluster>)>
Value validity(const Contender& contender)
{
    return contender.run->hierarchy ? std::nullopt : Index(contender.run->segmentation.clusters);
}

Value indexCost(const Contender& contender)
{
    const double cost = contender.trace().back().cost;
    return contender.settings.needs().index && contender.run->segmentation.k() > 1 && std::isfinite(cost)
               ? Value(cost)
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
        {"k", "k", "The number of classes, or regions.", Neither, Any, 1,
         [](const Contender& c) -> Value { return c.run->segmentation.k(); }},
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
         Lower, SameProblem, 5, [](const Contender& c) -> Value { return c.run->segmentation.mse(); }},
        {"sse", "SSE", "The sum of those squared distances: what the optimizers minimise. Lower is better.",
         Lower, SameProblem, 5, [](const Contender& c) -> Value { return c.run->segmentation.sse(); }},
        {"intra", "Intra", "The mean distance from a pixel to its centre. Lower means tighter classes.",
         Lower, SameProblem, 4, [](const Contender& c) -> Value { return c.run->segmentation.intra(); }},
        {"inter", "Inter",
         "The mean distance between two centres. Higher means classes that lie further apart.", Higher,
         SameProblem, 4, [](const Contender& c) { return c.run->segmentation.inter(); }},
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
        {"search_mse_estimate", "Search ≈",
         "The MSE that the search reached before the polish, estimated on a sample. Lower is better.", Lower,
         SameProblem, 4, searchMse},
        {"polish_gain_percent_estimate", "Polish %",
         "How much of that error the final K-means steps removed, estimated on a sample. A large gain means "
         "that the search had not settled.",
         Neither, Any, 2, polishGain},
        {"evaluations", "Evals",
         "Evaluations: passes of a set of centres over the summary. Fewer is less work.", Lower, Any, 1,
         [](const Contender& c) -> Value { return static_cast<double>(c.run->clustering.evaluations()); }},
        {"time_ms", "ms",
         "Milliseconds for the search, the polish and labelling every pixel. Lower is better.", Lower, Any, 2,
         [](const Contender& c) -> Value { return c.run->ownMilliseconds(); }},
        {"iteration_ms", "ms an iteration",
         "The time of the search over its iterations; for K-means, over its starts.", Lower, Any, 2,
         [](const Contender& c) -> Value {
             return c.run->clustering.searchMilliseconds / std::max(1, c.run->clustering.iterations);
         },
         false},
        {"agreement", "Agree",
         "Agreement with the selected run (adjusted Rand index): 1 is the same picture, and 0 is chance. "
         "Neither is better.",
         Neither, Any, 3, agreement},
    };
    return all;
}

bool canRankStudy(const Measure& measure)
{
    return measure.better != Neither && measure.of != likeness<&Likeness::covering> &&
           measure.of != likeness<&Likeness::rand> && measure.of != likeness<&Likeness::variation>;
}

bool Measure::appliesTo(const Comparison& comparison) const
{
    if (of == agreement) { // It arrives late, and the column should not jump in then.
        return comparison.contenders.size() > 1;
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
        const bool sameFeatures = own.settings.features == rival.settings.features;
        const std::array withinScope{
            rival.run && sameProblem(*own.run, *rival.run), sameFeatures,
            sameFeatures && own.settings.needs().index == rival.settings.needs().index, true};
        if (!withinScope[static_cast<int>(scope)]) {
            continue;
        }
        const Value value = valueOf(own);
        const Value other = valueOf(rival);
        if (value && other && rounded(*value, digits) != rounded(*other, digits)) {
            if ((*other < *value) == (better == Lower)) {
                return false;
            }
            beatsOne = true;
        }
    }
    return beatsOne;
}

} // namespace swarmseg
