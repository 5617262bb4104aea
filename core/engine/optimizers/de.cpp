// Differential evolution, DE/rand/1/bin (Storn and Price 1997). For each member x, three different others
// make a mutant,
//
//     a + F (b - c),
//
// of which a trial takes each coordinate with probability CR, and one for certain; the rest are x's. The
// trial replaces x in the next generation if it is better.
#include "core/engine/optimizers/de.h"

#include "core/engine/optimizers/baseline.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto differenceWeight = Parameter::real(
    "weight", "Weight", 0.5, 0, 2, "F: how much of a difference between two members is added to a third.");
const auto crossoverChance = Parameter::real("crossover", "Crossover", 0.9, 0, 1,
                                             "CR: the chance that a coordinate comes from the mutant.");

void runDe(Search& search, const Arguments& arguments)
{
    const auto weight = static_cast<float>(arguments.real(differenceWeight));
    Swarm members = firstPopulation(search, arguments);
    const int size = swarmSize(arguments);
    while (nextGeneration(search, arguments, members)) {
        Swarm trials = members;
        for (int own = 0; own < size; ++own) {
            const auto [a, b, c] = threeOthers(own, size, search.random());
            const Centres mutant = members[a].centres + weight * (members[b].centres - members[c].centres);
            trials[own].centres = binomialCrossover(members[own].centres, mutant,
                                                    arguments.real(crossoverChance), search.random());
        }
        evaluateBaseline(search, arguments, trials);
        for (auto [member, trial] : std::views::zip(members, trials)) {
            if (trial.cost < member.cost) {
                if (SearchRecording* recording = search.recording()) {
                    recording->addHighlight("beaten by its trial",
                                            {Highlight::Kind::Abandoned, member.centres});
                }
                member = std::move(trial);
            }
        }
    }
}

} // namespace

std::array<int, 3> threeOthers(int own, int size, Random& random)
{
    std::array<int, 3> others{own, own, own};
    for (int& other : others) {
        int drawn = own;
        while (std::ranges::contains(others, drawn)) {
            drawn = random.below(size);
        }
        other = drawn;
    }
    return others;
}

Centres binomialCrossover(const Centres& own, const Centres& mutant, double rate, Random& random)
{
    Centres chances = drawsLike(mutant, [&] { return random.uniform(); });
    chances(random.below(static_cast<int>(chances.size()))) = -1;
    return (chances < static_cast<float>(rate)).select(mutant, own);
}

Algorithm deAlgorithm()
{
    return {"de",
            "DE",
            "Differential evolution: members breed trials from the differences between others.",
            baselineParameters({differenceWeight, crossoverChance}, {.least = 4, .published = 50}),
            runDe,
            baselineSource(
                {{"Storn and Price (1997). Differential evolution: a simple and efficient heuristic for "
                  "global optimization over continuous spaces. Journal of Global Optimization 11, 341-359."},
                 {"The paper advises 5 to 10 members for each coordinate, which for k centres is hundreds. "
                  "The paper preset has 50."}})};
}

} // namespace swarmseg
