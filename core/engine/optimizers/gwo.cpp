// The grey wolf optimizer (Mirjalili, Mirjalili and Lewis 2014). The three best solutions so far lead the
// pack. For each leader L, a wolf x works out
//
//     L - A |C L - x|,    with A = a (2 U - 1) and C = 2 U for each coordinate,
//
// and goes to the mean of the three, better or not. a falls from 2 to 0 in the course of the search.
//
// C L makes the steps depend on where the origin lies, as published: they are larger among light colours.
#include "core/engine/optimizers/baseline.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

constexpr int leaderCount = 3;

const auto firstReach = Parameter::real("reach", "Reach", 2, 0, 4,
                                        "a at the start. Above 1, a wolf may move away from a leader.");

void runGwo(Search& search, const Arguments& arguments)
{
    Swarm pack = firstPopulation(search, arguments);
    Swarm leaders;
    while (nextGeneration(search, arguments, pack)) {
        leaders.append_range(pack);
        sortByCost(leaders);
        leaders.resize(leaderCount);
        const auto a = static_cast<float>(arguments.real(firstReach) * (1 - search.progress()));
        for (Agent& wolf : pack) {
            Centres sum = Centres::Zero(wolf.centres.rows(), wolf.centres.cols());
            for (const Agent& leader : leaders) {
                const Centres distance = (2 * uniformDraws(search) * leader.centres - wolf.centres).abs();
                sum += leader.centres - a * (2 * uniformDraws(search) - 1) * distance;
            }
            wolf.centres = sum / leaderCount;
        }
        if (SearchRecording* recording = search.recording()) {
            for (const Agent& leader : leaders) {
                recording->addHighlight("alpha, beta and delta", {Highlight::Kind::Leader, leader.centres});
            }
        }
        evaluateBaseline(search, arguments, pack);
    }
}

} // namespace

Algorithm gwoAlgorithm()
{
    return {"gwo",
            "GWO",
            "Grey wolves close in on the three best solutions so far.",
            baselineParameters({firstReach}, {.least = leaderCount, .published = 30}),
            runGwo,
            baselineSource({{"Mirjalili, Mirjalili and Lewis (2014). Grey wolf optimizer. Advances in "
                             "Engineering Software 69, 46-61."},
                            {"With a budget, a falls with the share of it that is spent."}})};
}

} // namespace swarmseg
