// C-Firefly (Fong, Deb, Yang and Zhuang 2014). Each firefly moves toward every brighter one, then at random:
//
//     x += beta0 exp(-gamma r^2) (x' - x)        x += alpha (U - 1/2) range
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/swarm.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

const auto attraction =
    Parameter::real("attraction", "Attraction", 1, 0, 2,
                    "beta0: the share of the way to a brighter firefly, when close to it.");
const auto absorption =
    Parameter::real("absorption", "Absorption", 1, 0, 100, "gamma: how fast attraction fades with distance.");
const auto randomness = Parameter::real("randomness", "Randomness", 0.2, 0, 1,
                                        "alpha: the random step, as a share of each feature's range.");

/// `swarm` is sorted, brightest first.
void moveTowardBrighter(Swarm& swarm, const Search& search, const Arguments& arguments)
{
    const auto beta0 = static_cast<float>(arguments.real(attraction));
    const auto gamma = static_cast<float>(arguments.real(absorption));
    const Centres perRange = (search.range() > 0).select(search.range().inverse(), 0);
    const Swarm before = swarm;
    tbb::parallel_for(std::size_t{1}, swarm.size(), [&](std::size_t i) {
        Centres& x = swarm[i].centres;
        for (std::size_t j = i; j-- > 0;) {
            if (before[j].cost < before[i].cost) {
                const float squaredDistance = ((before[j].centres - x) * perRange).square().sum();
                x += beta0 * std::exp(-gamma * squaredDistance) * (before[j].centres - x);
            }
        }
    });
    if (SearchRecording* recording = search.recording()) {
        for (const auto& [from, to] : std::views::zip(before, swarm)) {
            recording->addHighlight("attraction", {Highlight::Kind::Pull, from.centres, to.centres});
        }
    }
}

void runFirefly(Search& search, const Arguments& arguments)
{
    const double alpha = arguments.real(randomness);
    Swarm swarm = newAgents(search, swarmSize(arguments));
    while (nextGeneration(search, arguments, swarm)) {
        sortByCost(swarm);
        moveTowardBrighter(swarm, search, arguments);
        for (Agent& firefly : std::span(swarm).subspan(1)) {
            firefly.centres += search.range() * drawsLike(search.range(), [&] {
                                   return alpha * (search.random().uniform() - 0.5);
                               });
        }
        search.evaluate(swarm);
    }
}

} // namespace

Algorithm fireflyAlgorithm()
{
    return {
        "firefly",
        "C-Firefly",
        "Fireflies drift toward brighter ones, which have a lower error.",
        swarmParameters({attraction, absorption, randomness}),
        runFirefly,
        hybridSource({{},
                      {"The paper's table gives beta0 = 0, which would switch attraction off, so it is 1.",
                       "Distances and steps are in units of each feature's range. In raw colour units the "
                       "attraction would always be 0."}})};
}

} // namespace swarmseg
