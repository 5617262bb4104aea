// Swap, our own search. K-means places centres well locally, but cannot carry one across the data. A trial
// does that for it: it adds centres where the error is, lets them settle, merges the pairs that are cheapest
// to merge until k are left, and settles again. Each round starts from the best solution so far.
// Merging tends to undo the same additions, so once rounds stop gaining, most trials move one centre blindly.
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/seeding.h"
#include "core/engine/optimizers/swarm.h"
#include "core/engine/optimizers/ward.h"

namespace swarmseg {
namespace {

const auto rounds = Parameter::integer("iterations", "Iterations", 16, 1, 1'000'000,
                                       "Rounds of trials. Unless set, a budget takes its place.")
                        .unlessBudgeted();
const auto trialCount = Parameter::integer("trials", "Trials", 4, 1, 64, "Swaps that race in each round.");
const auto depth =
    Parameter::real("depth", "Depth", 0.25, 0, 1,
                    "The largest share of the centres that a trial moves, after the first rounds.");

constexpr int settlingSteps = 4;
constexpr double leastGain = 2e-4;

/// The first rounds rebuild the solution; the later ones mend it here and there.
int centresToAdd(int round, double share, Search& search)
{
    const int wholesale = static_cast<int>(std::pow(0.75, round) * search.k());
    const int most = std::max(2, static_cast<int>(share * search.k()));
    return wholesale > most ? wholesale : 1 + search.random().below(most);
}

Centres withOneMoved(Centres centres, const Roulette& byError, Search& search)
{
    const int moved = search.random().below(search.k());
    centres.row(moved) = asCentre(search.points().point(byError.spin(search.random())));
    return centres;
}

void race(Swarm trials, Search& search)
{
    while (trials.size() > 2) {
        search.converge(trials, settlingSteps, leastGain);
        sortByCost(trials);
        trials.resize((trials.size() + 1) / 2);
    }
    search.converge(trials, 100, leastGain);
}

void runSwap(Search& search, const Arguments& arguments)
{
    Agent start{spreadCentres(search)};
    search.converge({&start, 1}, 2 * settlingSteps);
    for (int round = 0; search.k() > 1 && search.nextIteration(arguments.integer(rounds)); ++round) {
        const Centres best = search.best().centres;
        const Roulette byError = rouletteByError(search.points(), search.inspect(best).squaredDistances);
        Swarm trials(arguments.integer(trialCount));
        const double blindShare = search.stalled(3, leastGain) ? 0.75 : 0;
        for (Agent& trial : trials) {
            trial.centres =
                search.random().uniform() < blindShare
                    ? withOneMoved(best, byError, search)
                    : withMore(best, centresToAdd(round, arguments.real(depth), search), byError, search);
        }
        search.converge(trials, settlingSteps);
        if (!search.running()) {
            return;
        }
        for (Agent& trial : trials) {
            trial = {mergeDownTo(search.k(), trial.centres, trial.weights)};
        }
        race(std::move(trials), search);
    }
}

} // namespace

Algorithm swapAlgorithm()
{
    return {"swap",
            "Swap",
            "Moves centres from where they help least to where the error is. The lowest error.",
            {rounds, trialCount, depth, polishParameter()},
            runSwap,
            {{"Fränti (2018). Efficiency of random swap clustering. Journal of Big Data 5, 13.",
              "Fritzke (2020). Breathing k-means. arXiv:2006.15666."},
             {"Swap is SwarmSeg's own. Trial and error is from random swap, and adding and removing several "
              "centres at a time is from breathing k-means.",
              "New are the removal by Ward's cost, which needs no pass over the points, and the race between "
              "trials, which spends the later K-means steps on the promising ones."}},
            false};
}

} // namespace swarmseg
