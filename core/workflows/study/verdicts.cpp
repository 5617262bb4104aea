#include "core/workflows/study/verdicts.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {
namespace {

constexpr double significance = 0.05;

using Pair = std::pair<std::size_t, std::size_t>;

std::vector<Pair> pairsBelow(std::size_t count)
{
    std::vector<Pair> pairs;
    for (std::size_t first = 0; first < count; ++first) {
        for (std::size_t second = first + 1; second < count; ++second) {
            pairs.emplace_back(first, second);
        }
    }
    return pairs;
}

std::string pText(double p)
{
    return p < 0.001 ? "p < 0.001" : "p = " + rounded(p, 2);
}

/// Medians within 0.01% count as the same.
bool areLevel(double median, double best)
{
    return std::abs(median - best) <= 1e-4 * std::abs(best);
}

/// Vargha and Delaney's thresholds.
std::string effectOf(double superiority)
{
    constexpr std::array names{"negligible", "small", "medium", "large"};
    return names[std::ranges::count_if(std::array{0.56, 0.64, 0.71}, [&](double least) {
        return std::max(superiority, 1 - superiority) >= least;
    })];
}

/// How the others stand to the entrant that is first by some figure.
struct Standings {
    std::string leader;
    std::string figure;
    std::vector<std::string> sharing = {};  ///< Those with the same figure, the leader among them.
    std::vector<std::string> beaten = {};   ///< Clearly, and by a worse figure.
    std::vector<std::string> lessSure = {}; ///< With the same figure, but clearly worse run for run.
    std::vector<std::string> surer = {};    ///< Clearly better run for run, despite their figure.
    std::vector<std::string> undecided = {};

    std::string inWords() const
    {
        const bool isAlone = sharing.size() == 1;
        const std::string first =
            isAlone ? leader + " has the best " + figure : listed(sharing) + " share the best " + figure;
        if (beaten.empty() && lessSure.empty() && surer.empty()) {
            return "There is no clear difference. " + first + ".";
        }
        const auto sentence = [](const std::string& start, const std::vector<std::string>& names) {
            return names.empty() ? "" : start + listed(names);
        };
        return first + sentence((isAlone ? ", and" : ". " + leader) + " is clearly better than ", beaten) +
               sentence(". Run for run, " + leader + " does better than ", lessSure) +
               sentence(". Run for run, " + leader + " does worse than ", surer) +
               sentence(". There is no clear difference between " + leader + " and ", undecided) + ".";
    }
};

/// For each input, each entrant's rank by its median, averaged over the values of k.
std::vector<std::vector<double>> ranksByInput(const std::vector<const StudyCase*>& cases)
{
    std::map<std::string, std::vector<double>> sums;
    for (const StudyCase* item : cases) {
        std::vector<double> medians(item->entrants.size());
        std::ranges::transform(item->entrants, medians.begin(),
                               [&](const Entrant& each) { return item->losses(each).median(); });
        const double best = std::ranges::min(medians);
        std::ranges::replace_if(medians, [&](double median) { return areLevel(median, best); }, best);
        std::vector<double>& sum = sums.try_emplace(item->input, medians.size()).first->second;
        std::ranges::transform(sum, ranksOf(medians), sum.begin(), std::plus());
    }
    std::vector<std::vector<double>> blocks(sums.size());
    std::ranges::transform(sums, blocks.begin(), [](const auto& entry) { return ranksOf(entry.second); });
    return blocks;
}

/// For two samples of that size which lie as far apart as can be.
double lowestPOf(std::size_t runs)
{
    std::vector<double> apart(2 * runs);
    std::ranges::iota(apart, 0);
    return mannWhitney(std::span(apart).first(runs), std::span(apart).last(runs)).p;
}

std::string gapText(double median, double best)
{
    const double gap = (median - best) / std::abs(best);
    return std::isfinite(gap) ? ", medians " + rounded(100 * gap, 2) + "% apart" : "";
}

} // namespace

void addVerdict(const StudyCase& item, ReportSection& section)
{
    if (item.measure == nullptr || item.entrants.size() < 2) {
        return;
    }
    std::vector<Sample> losses;
    std::ranges::transform(item.entrants, std::back_inserter(losses),
                           [&](const Entrant& each) { return item.losses(each); });
    const std::size_t leader =
        std::ranges::min_element(losses, {},
                                 [](const Sample& each) { return std::pair(each.median(), each.mean()); }) -
        losses.begin();
    const std::vector<Pair> pairs = pairsBelow(losses.size());
    std::vector<double> ps;
    std::vector<double> firstWins;
    for (const auto& [first, second] : pairs) {
        const MannWhitney test = mannWhitney(losses[second].sorted(), losses[first].sorted());
        ps.push_back(test.p);
        firstWins.push_back(test.superiority);
    }
    const std::vector<double> corrected = holm(ps);

    TextTable table{"Mann-Whitney tests",
                    {{"First", "Second", "p", "p (Holm)", "First wins (A)", "Effect", "Better"}}};
    const double best = losses[leader].median();
    Standings standings{item.entrants[leader].title, "median " + item.measure->title};
    for (std::size_t index = 0; index < losses.size(); ++index) {
        if (areLevel(losses[index].median(), best)) {
            standings.sharing.push_back(item.entrants[index].title);
        }
    }
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const auto [first, second] = pairs[at];
        const bool clear = corrected[at] < significance;
        const std::size_t better = firstWins[at] > 0.5 ? first : second;
        table.rows.push_back({item.entrants[first].title, item.entrants[second].title, rounded(ps[at], 2),
                              rounded(corrected[at], 2), rounded(firstWins[at], 2), effectOf(firstWins[at]),
                              clear ? item.entrants[better].title : "no clear difference"});
        if (first != leader && second != leader) {
            continue;
        }
        const std::size_t rival = first + second - leader;
        const std::string& title = item.entrants[rival].title;
        const std::string evidence = " (" + pText(corrected[at]) + ", " + effectOf(firstWins[at]) + " effect";
        if (!clear) {
            standings.undecided.push_back(title);
        } else if (better != leader || areLevel(losses[rival].median(), best)) {
            (better == leader ? standings.lessSure : standings.surer).push_back(title + evidence + ")");
        } else {
            standings.beaten.push_back(title + evidence + gapText(losses[rival].median(), best) + ")");
        }
    }
    const bool isHopeless =
        lowestPOf(losses[leader].sorted().size()) * static_cast<double>(pairs.size()) >= significance;
    section.paragraphs.push_back(
        standings.inWords() +
        (isHopeless && standings.beaten.empty() ? " So few runs can hardly show a clear difference." : ""));
    section.tables.push_back(std::move(table));
}

std::optional<ReportSection> overallVerdict(const std::vector<StudyCase>& cases, std::size_t entrants)
{
    std::vector<const StudyCase*> complete;
    for (const StudyCase& item : cases) {
        if (item.measure != nullptr && item.entrants.size() == entrants) {
            complete.push_back(&item);
        }
    }
    const std::vector<std::vector<double>> blocks = ranksByInput(complete);
    if (blocks.size() < 2 || entrants < 2) {
        return std::nullopt;
    }
    const auto wins = [&](std::size_t own, std::size_t other) {
        return static_cast<int>(
            std::ranges::count_if(blocks, [&](const auto& ranks) { return ranks[own] < ranks[other]; }));
    };
    const Friedman test = friedman(blocks);
    const std::size_t leader = std::ranges::min_element(test.meanRanks) - test.meanRanks.begin();
    const std::vector<Pair> pairs = pairsBelow(entrants);
    std::vector<double> ps(pairs.size());
    std::ranges::transform(pairs, ps.begin(), [&](Pair pair) {
        return signTest(wins(pair.first, pair.second), wins(pair.second, pair.first));
    });
    ps = holm(ps);

    TextTable table{"Mean ranks", {{"Algorithm", "Mean rank", "p against the first (Holm)"}}};
    Chart chart{"Mean ranks", {""}, {"Mean rank (1 is best)"}, {{Series::Kind::Bars}}};
    Standings standings{complete.front()->entrants[leader].title, "mean rank"};
    for (std::size_t index = 0; index < entrants; ++index) {
        const Entrant& entrant = complete.front()->entrants[index];
        const bool shares = test.meanRanks[index] == test.meanRanks[leader];
        if (shares) {
            standings.sharing.push_back(entrant.title);
        }
        chart.addBar(entrant.title, test.meanRanks[index], entrant.color);
        table.rows.push_back({entrant.title, rounded(test.meanRanks[index], 3), "-"});
        if (index != leader) {
            const double p = ps[std::ranges::find(pairs, Pair(std::minmax(index, leader))) - pairs.begin()];
            table.rows.back().back() = rounded(p, 2);
            const bool clear = test.p < significance && p < significance &&
                               wins(leader, index) > wins(index, leader) && !shares;
            (clear ? standings.beaten : standings.undecided).push_back(entrant.title);
        }
    }
    return ReportSection{
        "Across all inputs",
        {standings.inWords(),
         "Friedman test on " + std::to_string(blocks.size()) +
             " inputs: chi-squared = " + rounded(test.statistic, 3) + ", " + pText(test.p) +
             ", Kendall's W = " + rounded(test.concordance, 2) + ". Pairs are compared by exact sign tests." +
             (signTest(static_cast<int>(blocks.size()), 0) * static_cast<double>(pairs.size()) >= significance
                  ? " So few inputs cannot show a clear difference, whatever the results."
                  : "")},
        {table},
        {chart}};
}

} // namespace swarmseg
