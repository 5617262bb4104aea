#include "core/workflows/study/verdicts.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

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

/// Vargha and Delaney's thresholds.
std::string effectOf(double superiority)
{
    constexpr std::array names{"negligible", "small", "medium", "large"};
    return names[std::ranges::count_if(std::array{0.56, 0.64, 0.71}, [&](double least) {
        return std::max(superiority, 1 - superiority) >= least;
    })];
}

/// Each pair that includes the leader is a clear win or not.
std::string inWords(const std::string& leader, const std::string& lead,
                    const std::vector<std::string>& beaten, const std::vector<std::string>& level)
{
    if (beaten.empty()) {
        return "There is no clear difference between " + leader + ", which " + lead + ", and the rest.";
    }
    return leader + " " + lead + ", and is clearly better than " + listed(beaten) + "." +
           (level.empty() ? "" : " There is no clear difference between it and " + listed(level) + ".");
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
    std::vector<std::string> beaten;
    std::vector<std::string> level;
    std::vector<std::string> steadier;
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
        if (clear && better == leader) {
            const double gap = std::abs(losses[rival].median() - losses[leader].median()) /
                               std::abs(losses[leader].median());
            const std::string size =
                std::isfinite(gap) ? ", medians " + rounded(100 * gap, 2) + "% apart" : "";
            beaten.push_back(item.entrants[rival].title + " (" + pText(corrected[at]) + ", " +
                             effectOf(firstWins[at]) + " effect" + size + ")");
        } else {
            (clear ? steadier : level).push_back(item.entrants[rival].title);
        }
    }
    const std::string lead = "has the best median " + item.measure->title;
    section.paragraphs.push_back(steadier.empty() ? inWords(item.entrants[leader].title, lead, beaten, level)
                                                  : item.entrants[leader].title + " " + lead + ", but " +
                                                        listed(steadier) + " did better run for run.");
    section.tables.push_back(std::move(table));
}

std::optional<ReportSection> overallVerdict(const std::vector<StudyCase>& cases, std::size_t entrants)
{
    std::vector<std::vector<double>> blocks;
    const StudyCase* whole = nullptr;
    for (const StudyCase& item : cases) {
        if (item.measure != nullptr && item.entrants.size() == entrants) {
            whole = &item;
            std::ranges::transform(item.entrants, std::back_inserter(blocks.emplace_back()),
                                   [&](const Entrant& each) { return item.losses(each).median(); });
        }
    }
    if (blocks.size() < 2 || entrants < 2) {
        return std::nullopt;
    }
    const Friedman test = friedman(blocks);
    const std::size_t leader = std::ranges::min_element(test.meanRanks) - test.meanRanks.begin();
    const std::vector<Pair> pairs = pairsBelow(entrants);
    std::vector<double> ps(pairs.size());
    std::ranges::transform(pairs, ps.begin(),
                           [&](Pair pair) { return test.pBetween(pair.first, pair.second); });
    ps = holm(ps);

    TextTable table{"Mean ranks", {{"Algorithm", "Mean rank", "p against the first (Holm)"}}};
    Chart chart{"Mean ranks", {""}, {"Mean rank (1 is best)"}, {{Series::Kind::Bars}}};
    std::vector<std::string> beaten;
    std::vector<std::string> level;
    for (std::size_t index = 0; index < entrants; ++index) {
        const Entrant& entrant = whole->entrants[index];
        chart.addBar(entrant.title, test.meanRanks[index], entrant.color);
        table.rows.push_back({entrant.title, rounded(test.meanRanks[index], 3), "-"});
        if (index != leader) {
            const double p = ps[std::ranges::find(pairs, Pair(std::minmax(index, leader))) - pairs.begin()];
            table.rows.back().back() = rounded(p, 2);
            (test.p < significance && p < significance ? beaten : level).push_back(entrant.title);
        }
    }
    return ReportSection{"Across all inputs",
                         {inWords(whole->entrants[leader].title, "has the best mean rank", beaten, level),
                          "Friedman test on the medians of " + std::to_string(blocks.size()) +
                              " cases: chi-squared = " + rounded(test.statistic, 3) + ", " + pText(test.p) +
                              ", Kendall's W = " + rounded(test.concordance, 2) + "." +
                              (blocks.size() < 5 ? " With so few cases, the tests of pairs are weak." : "")},
                         {table},
                         {chart}};
}

} // namespace swarmseg
