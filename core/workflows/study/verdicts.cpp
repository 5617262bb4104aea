#include "core/workflows/study/verdicts.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include "core/workflows/study/study_charts.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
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

std::vector<Sample> lossesOf(const StudyCase& item)
{
    return {std::from_range,
            item.entrants | std::views::transform([&](const Entrant& each) { return item.losses(each); })};
}

/// For each input, each entrant's rank by its median, averaged over the values of k.
std::vector<std::vector<double>> ranksByInput(const std::vector<StudyCase>& cases)
{
    std::map<std::string, std::vector<double>> sums;
    for (const StudyCase& item : cases) {
        std::vector medians(std::from_range, lossesOf(item) | std::views::transform(&Sample::median));
        const double best = std::ranges::min(medians);
        std::ranges::replace_if(medians, [&](double median) { return areLevel(median, best); }, best);
        std::vector<double>& sum = sums.try_emplace(item.input, medians.size()).first->second;
        std::ranges::transform(sum, ranksOf(medians), sum.begin(), std::plus());
    }
    std::vector<std::vector<double>> blocks(sums.size());
    std::ranges::transform(sums, blocks.begin(), [](const auto& entry) { return ranksOf(entry.second); });
    return blocks;
}

/// Mann and Whitney's test of two entrants in one case.
struct PairTest {
    std::size_t first;
    std::size_t second;
    double p;
    double firstWins;     ///< The chance that a run of the first beats one of the second.
    double corrected = 1; ///< By Holm's method, over all pairs.

    bool isClear() const { return corrected < significance; }
    std::size_t better() const { return firstWins > 0.5 ? first : second; }
};

std::vector<PairTest> testPairs(const std::vector<Sample>& losses)
{
    std::vector<PairTest> tests;
    for (const auto& [first, second] : pairsBelow(losses.size())) {
        const MannWhitney test = mannWhitney(losses[second].sorted(), losses[first].sorted());
        tests.push_back({first, second, test.p, test.superiority});
    }
    const std::vector<double> corrected =
        holm({std::from_range, tests | std::views::transform(&PairTest::p)});
    for (auto [test, p] : std::views::zip(tests, corrected)) {
        test.corrected = p;
    }
    return tests;
}

/// Those that all of our own entrants ran in, each without the outsiders that did not run in them all.
std::vector<StudyCase> completeCases(std::vector<StudyCase> cases, std::size_t ownEntrants,
                                     std::set<std::string>& leftOut)
{
    std::erase_if(cases, [&](const StudyCase& item) {
        return item.measure == nullptr ||
               std::cmp_not_equal(std::ranges::count(item.entrants, false, &Entrant::isOutsider),
                                  ownEntrants);
    });
    std::map<std::string, std::size_t> appearances;
    for (const StudyCase& item : cases) {
        for (const Entrant& entrant : item.entrants) {
            ++appearances[entrant.title];
        }
    }
    for (const auto& [title, count] : appearances) {
        if (count < cases.size()) {
            leftOut.insert(title);
        }
    }
    for (StudyCase& item : cases) {
        std::erase_if(item.entrants, [&](const Entrant& each) { return leftOut.contains(each.title); });
    }
    return cases;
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

void addVerdict(const StudyCase& item, ReportSection& section, const std::string& lead)
{
    if (item.measure == nullptr || item.entrants.size() < 2) {
        return;
    }
    const std::vector<Sample> losses = lossesOf(item);
    const std::size_t leader =
        std::ranges::min_element(losses, {},
                                 [](const Sample& each) { return std::pair(each.median(), each.mean()); }) -
        losses.begin();
    const std::vector<PairTest> pairs = testPairs(losses);

    TextTable table{"Mann-Whitney tests of " + item.measure->title,
                    {{"First", "Second", "p", "p (Holm)", "First wins (A)", "Effect", "Better"}}};
    const double best = losses[leader].median();
    Standings standings{item.entrants[leader].title, "median " + item.measure->title};
    for (std::size_t index = 0; index < losses.size(); ++index) {
        if (areLevel(losses[index].median(), best)) {
            standings.sharing.push_back(item.entrants[index].title);
        }
    }
    for (const PairTest& test : pairs) {
        const auto [first, second, p, firstWins, corrected] = test;
        const bool clear = test.isClear();
        const std::size_t better = test.better();
        table.rows.push_back({item.entrants[first].title, item.entrants[second].title, rounded(p, 2),
                              rounded(corrected, 2), rounded(firstWins, 2), effectOf(firstWins),
                              clear ? item.entrants[better].title : "no clear difference"});
        if (first != leader && second != leader) {
            continue;
        }
        const std::size_t rival = first + second - leader;
        const std::string& title = item.entrants[rival].title;
        const std::string evidence = " (" + pText(corrected) + ", " + effectOf(firstWins) + " effect";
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
    section.paragraphs.push_back(lead + standings.inWords() +
                                 (lead.empty() && isHopeless && standings.beaten.empty()
                                      ? " So few runs can hardly show a clear difference."
                                      : ""));
    section.tables.push_back(std::move(table));
}

std::optional<TextTable> winsTiesAndLosses(const std::vector<StudyCase>& cases,
                                           const std::vector<std::string>& titles)
{
    std::map<std::pair<std::string, std::string>, std::array<int, 3>> tallies;
    for (const StudyCase& item : cases) {
        for (const PairTest& test :
             item.measure != nullptr ? testPairs(lossesOf(item)) : std::vector<PairTest>()) {
            const std::string& better = item.entrants[test.better()].title;
            const std::string& worse = item.entrants[test.first + test.second - test.better()].title;
            ++tallies[{better, worse}][test.isClear() ? 0 : 1];
            ++tallies[{worse, better}][test.isClear() ? 2 : 1];
        }
    }
    if (tallies.empty()) {
        return std::nullopt;
    }
    TextTable table{
        "Wins / ties / losses of the row against the column, over each input and k", {{"Algorithm"}}, true};
    table.rows.front().append_range(titles);
    table.rows.front().emplace_back("All");
    const auto inWords = [](const std::array<int, 3>& tally) {
        return join(tally, " / ", [](int count) { return std::to_string(count); });
    };
    for (const std::string& own : titles) {
        std::vector<std::string>& row = table.rows.emplace_back(1, own);
        std::array<int, 3> all{};
        for (const std::string& other : titles) {
            row.push_back(own == other ? "-" : inWords(tallies[{own, other}]));
            std::ranges::transform(all, tallies[{own, other}], all.begin(), std::plus());
        }
        row.push_back(inWords(all));
    }
    return table;
}

std::optional<ReportSection> overallVerdict(const std::vector<StudyCase>& cases, std::size_t ownEntrants)
{
    std::set<std::string> leftOut;
    const std::vector<StudyCase> complete = completeCases(cases, ownEntrants, leftOut);
    const std::vector<std::vector<double>> blocks = ranksByInput(complete);
    const std::size_t entrants = blocks.empty() ? 0 : blocks.front().size();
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

    std::set<std::string> measureTitles;
    for (const StudyCase& item : complete) {
        measureTitles.insert(item.measure->title);
    }
    TextTable table{"Mean ranks by " + join(measureTitles, " or "),
                    {{"Algorithm", "Mean rank", "p against the best (Holm)"}}};
    Chart chart{"Mean ranks", {""}, {"Mean rank (1 is best)"}, {{Series::Kind::Bars}}};
    Standings standings{complete.front().entrants[leader].title, "mean rank"};
    for (std::size_t index = 0; index < entrants; ++index) {
        const Entrant& entrant = complete.front().entrants[index];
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
    ReportSection section{
        "Across all inputs",
        {standings.inWords(),
         "Friedman test on " + std::to_string(blocks.size()) +
             " inputs: chi-squared = " + rounded(test.statistic, 3) + ", " + pText(test.p) +
             ", Kendall's W = " + rounded(test.concordance, 2) +
             (test.p < significance ? ". So the algorithms are not all alike" : "") +
             ". Pairs are compared by exact sign tests." +
             (signTest(static_cast<int>(blocks.size()), 0) * static_cast<double>(pairs.size()) >= significance
                  ? " So few inputs cannot show a clear difference within a pair, whatever the results."
                  : "")},
        {table},
        {chart, criticalDifferenceDiagram(complete.front().entrants, test.meanRanks,
                                          nemenyiDifference(entrants, blocks.size()))}};
    section.facts =
        "The diagram follows Demšar (2006): a bar joins algorithms that Nemenyi's test cannot tell apart at "
        "p = 0.05. "
        "The verdict goes by the sign tests, which do not depend on who else ran, so the two can differ.";
    if (!leftOut.empty()) {
        section.paragraphs.push_back(
            "Not ranked here, for lack of runs on some inputs: " + join(leftOut, ", ") + ".");
    }
    return section;
}

} // namespace swarmseg
