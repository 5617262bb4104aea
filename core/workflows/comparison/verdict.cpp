#include "core/workflows/comparison/verdict.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace swarmseg {
namespace {

std::string percent(double share)
{
    return rounded(100 * share, 2) + "%";
}

std::string verdictOnTruth(const Comparison& comparison)
{
    const auto covering = [](const Contender& each) { return each.likeness ? each.likeness->covering : 0; };
    const auto [worst, best] = std::ranges::minmax_element(comparison.contenders, {}, covering);
    if (!(covering(*best) > 0)) {
        return {};
    }
    const std::string figure = rounded(covering(*best), 3);
    return figure == rounded(covering(*worst), 3)
               ? "All cover the truth equally well, at " + figure + "."
               : best->title + " covers the truth best, at " + figure + ", and " + worst->title +
                     " least, at " + rounded(covering(*worst), 3) + ".";
}

constexpr int enoughGenerations = 5;

double tieOf(const Comparison& comparison)
{
    return comparison.input->isPhoto() ? photoTie : 1e-9;
}

/// A run that has the lowest error.
struct Finisher {
    const Contender* contender;
    /// When its search reached the lowest cost of any such run's. None if it never did, or has another cost.
    std::optional<std::int64_t> evaluations = std::nullopt;
};

bool minimisesError(const Contender& contender)
{
    return contender.run->search() != nullptr && !contender.indexName() &&
           contender.run->search()->settings.needs().optimises;
}

/// Among the runs like the one at `index`, in the order in which they got there.
std::vector<Finisher> finishersLike(const Comparison& comparison, std::size_t index)
{
    std::vector<Finisher> finishers;
    double lowest = std::numeric_limits<double>::infinity();
    for (const auto& [other, rival] : std::views::enumerate(comparison.contenders)) {
        if (hasLowestError(comparison, other) && sameProblem(*rival.run, *comparison.contenders[index].run)) {
            finishers.push_back({&rival});
            lowest = minimisesError(rival) ? std::min(lowest, rival.trace().back().cost) : lowest;
        }
    }
    for (auto& [contender, evaluations] : finishers) {
        const auto reached = std::ranges::find_if(contender->trace(), [&](const TracePoint& point) {
            return point.cost <= lowest * (1 + tieOf(comparison));
        });
        if (minimisesError(*contender) && reached != contender->trace().end()) {
            evaluations = reached->evaluations;
        }
    }
    std::ranges::stable_sort(finishers, {}, [](const Finisher& each) {
        return each.evaluations.value_or(std::numeric_limits<std::int64_t>::max());
    });
    return finishers;
}

std::string evaluationsText(std::int64_t count)
{
    return std::to_string(count) + (count == 1 ? " evaluation" : " evaluations");
}

std::string verdictOnTie(const std::vector<Finisher>& finishers)
{
    const auto titleOf = [](const Finisher& each) { return each.contender->title; };
    std::string text =
        (finishers.size() > 3 ? std::to_string(finishers.size()) + " runs" : listed(finishers, titleOf)) +
        " tie for the lowest error.";
    const auto soonest = finishers.front().evaluations;
    if (!soonest) {
        return text;
    }
    // Even the best search on the summary leaves the polish a little to do.
    constexpr double slightGain = 1e-3;
    if (const Clustering& first = finishers.front().contender->run->search()->clustering;
        first.costAfterPolish < (1 - slightGain) * first.costBeforePolish) {
        return text + " The polish took them there. The search of " + titleOf(finishers.front()) +
               " reached the lowest cost first, after " + evaluationsText(*soonest) + ".";
    }
    const auto next =
        std::ranges::find_if(finishers, [&](const Finisher& each) { return each.evaluations != soonest; });
    text += (next == finishers.end()
                 ? " Each reached it after "
                 : " " + listed(std::span(finishers.begin(), next), titleOf) + " reached it first, after ") +
            evaluationsText(*soonest);
    if (next != finishers.end() && next->evaluations) {
        text += "; " + titleOf(*next) + " took " + std::to_string(next->evaluations.value_or(0));
    }
    std::vector<Finisher> helped = finishers;
    std::erase_if(helped, [](const Finisher& each) {
        return each.evaluations || !minimisesError(*each.contender) ||
               !each.contender->run->search()->settings.arguments().isOn(polishParameter());
    });
    return text + "." +
           (helped.empty() ? "" : " " + listed(helped, titleOf) + " got there only by the polish.");
}

std::string verdictOnOptimum(const Comparison& comparison)
{
    const std::vector<Finisher> finishers = finishersLike(comparison, comparison.selected);
    if (finishers.empty()) {
        return {};
    }
    const Contender& winner = *finishers.front().contender;
    if (!winner.optimum) {
        return {};
    }
    const double gap = winner.optimum->gapOf(winner.run->partition.mse());
    return gap == 0 ? winner.title + " found the exact optimum."
                    : winner.title + " is " + percent(gap / 100) + " above the exact optimum.";
}

std::string verdictOnGenerations(const Comparison& comparison)
{
    std::vector<std::string> titles;
    for (const Contender& contender : comparison.contenders) {
        if (const SearchResult* search = contender.run->search();
            search != nullptr &&
            isCutShort(search->settings, static_cast<double>(search->clustering.evaluations()),
                       search->clustering.iterations)) {
            titles.push_back(contender.title);
        }
    }
    return noticeOfFewGenerations(titles);
}

std::string verdictOnError(const Comparison& comparison)
{
    const std::vector<Finisher> winners = finishersLike(comparison, comparison.selected);
    std::vector<std::pair<double, std::string>> behind;
    for (const auto& [index, contender] : std::views::enumerate(comparison.contenders)) {
        const auto above = excessOf(comparison, index);
        if (above && !hasLowestError(comparison, index) &&
            sameProblem(*contender.run, *comparison.contenders[comparison.selected].run)) {
            behind.emplace_back(*above, contender.title);
        }
    }
    if (winners.empty()) {
        return comparison.contenders[comparison.selected].title +
               " differs from the other runs in k, features or clean-up, so its error cannot be ranked.";
    }
    std::string text = winners.size() > 1 ? verdictOnTie(winners)
                                          : winners.front().contender->title + " has the lowest error.";
    if (winners.size() + behind.size() < comparison.contenders.size()) {
        text = "Among the runs like the selected one (k = " +
               std::to_string(comparison.contenders[comparison.selected].run->partition.k()) + "): " + text;
    }
    std::ranges::sort(behind);
    if (!behind.empty()) {
        text += " " + behind.front().second + " is " + percent(behind.front().first) + " higher";
        text += behind.size() > 1 ? ", and " + behind.back().second + " " + percent(behind.back().first) + "."
                                  : ".";
    }
    return text;
}

} // namespace

std::optional<double> excessOf(const Comparison& comparison, std::size_t index)
{
    const auto& own = comparison.contenders[index].run;
    std::optional<double> lowest;
    for (const Contender& rival : comparison.contenders) {
        if (own && rival.run && &rival != &comparison.contenders[index] && sameProblem(*own, *rival.run)) {
            lowest = std::min(lowest.value_or(own->partition.sse()), rival.run->partition.sse());
        }
    }
    if (!lowest) {
        return std::nullopt;
    }
    return own->partition.sse() == *lowest ? 0 : own->partition.sse() / *lowest - 1;
}

bool hasLowestError(const Comparison& comparison, std::size_t index)
{
    return excessOf(comparison, index).value_or(1) < tieOf(comparison);
}

bool isWinner(const Comparison& comparison, std::size_t index)
{
    return hasLowestError(comparison, index) &&
           finishersLike(comparison, index).front().contender == &comparison.contenders[index];
}

bool isTie(const Comparison& comparison)
{
    return !comparison.contenders.empty() && comparison.isFinished() &&
           finishersLike(comparison, comparison.selected).size() > 1;
}

std::string standingOf(const Comparison& comparison, std::size_t index)
{
    if (hasLowestError(comparison, index)) {
        return isWinner(comparison, index) ? "best" : "";
    }
    const auto above = excessOf(comparison, index);
    return above ? "+" + percent(*above) : "";
}

bool isCutShort(const Clusters& settings, double evaluations, double iterations)
{
    return algorithmNamed(settings.algorithm).hasGenerations && settings.budget &&
           evaluations >= static_cast<double>(*settings.budget) && iterations < enoughGenerations;
}

std::string noticeOfFewGenerations(const std::vector<std::string>& titles)
{
    return titles.empty()
               ? ""
               : "The budget leaves " + listed(titles) + " fewer than " + std::to_string(enoughGenerations) +
                     " generations, which is too few to judge by. Raise the budget, or take fewer "
                     "agents.";
}

std::string verdictOf(const Comparison& comparison)
{
    if (comparison.contenders.size() < 2 || !comparison.isFinished()) {
        return {};
    }
    const std::string onTruth = verdictOnTruth(comparison);
    if (comparison.contenders[comparison.selected].run->partition.hasRegions()) {
        return onTruth.empty() ? "Regions are not ranked by error. Score them against a truth to rank them."
                               : onTruth;
    }
    return joinSentences({verdictOnError(comparison), verdictOnOptimum(comparison), onTruth,
                          verdictOnGenerations(comparison)});
}

} // namespace swarmseg
