#include "core/workflows/comparison/verdict.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>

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

std::string verdictOnError(const Comparison& comparison)
{
    std::vector<const Contender*> winners;
    std::vector<std::pair<double, std::string>> behind;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        const auto above = excessOf(comparison, index);
        if (above &&
            sameProblem(*comparison.contenders[index].run, *comparison.contenders[comparison.selected].run)) {
            if (isWinner(comparison, index)) {
                winners.push_back(&comparison.contenders[index]);
            } else {
                behind.emplace_back(*above, comparison.contenders[index].title);
            }
        }
    }
    if (winners.empty()) {
        return comparison.contenders[comparison.selected].title +
               " differs from the other runs in k, features or clean-up, so its error cannot be ranked.";
    }
    std::string text = winners.front()->title + " has the lowest error.";
    if (winners.size() > 1) {
        const auto* quickest =
            std::ranges::min(winners, {}, [](const Contender* each) { return each->run->ownMilliseconds(); });
        const std::string who = winners.size() > 3 ? std::to_string(winners.size()) + " runs"
                                                   : listed(winners, &Contender::title);
        text = who + " tie for the lowest error; " + quickest->title + " took the least time.";
    }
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

bool isWinner(const Comparison& comparison, std::size_t index)
{
    const double tie = comparison.input->isPhoto() ? photoTie : 1e-9;
    return excessOf(comparison, index).value_or(tie) < tie;
}

std::string standingOf(const Comparison& comparison, std::size_t index)
{
    const auto above = excessOf(comparison, index);
    if (!above) {
        return {};
    }
    return isWinner(comparison, index) ? "best" : "+" + percent(*above);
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
    return onTruth.empty() ? verdictOnError(comparison) : verdictOnError(comparison) + " " + onTruth;
}

} // namespace swarmseg
