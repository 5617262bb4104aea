// C-Bat (Fong, Deb, Yang and Zhuang 2014). With g the best solution so far, each bat tries
//
//     v += (x - g) f,  x + v        or, at a rate of 1 - r,        g + 0.01 range N
//
// and goes there, with probability A, if that is no worse. The sign of x - g is as published.
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/swarm.h"

namespace swarmseg {
namespace {

const auto loudness = Parameter::real("loudness", "Loudness", 0.5, 0, 1,
                                      "A: the chance that a bat takes a move that is no worse.");
const auto pulseRate =
    Parameter::real("pulse-rate", "Pulse rate", 0.5, 0, 1,
                    "r: the chance that a bat flies on, rather than search near the best.");
const auto minFrequency =
    Parameter::real("min-frequency", "Lowest frequency", 0, 0, 10, "The least pull on a bat's velocity.");
const auto maxFrequency = Parameter::real("max-frequency", "Highest frequency", 0.2, 0, 10,
                                          "The greatest pull on a bat's velocity.");

void runBat(Search& search, const Arguments& arguments)
{
    Random& random = search.random();
    const Centres& range = search.range();
    Swarm bats = newAgents(search, swarmSize(arguments));
    std::vector<Centres> velocities(bats.size(), Centres::Zero(range.rows(), range.cols()));
    while (nextGeneration(search, arguments, bats)) {
        const Centres best = search.best().centres;
        if (SearchRecording* recording = search.recording()) {
            recording->addHighlight("bats search near here", {Highlight::Kind::Leader, best});
        }
        Swarm candidates = bats;
        for (std::size_t i = 0; i < bats.size(); ++i) {
            const auto frequency = static_cast<float>(
                std::lerp(arguments.real(minFrequency), arguments.real(maxFrequency), random.uniform()));
            velocities[i] = (velocities[i] + (bats[i].centres - best) * frequency).max(-range).min(range);
            if (random.uniform() > arguments.real(pulseRate)) {
                candidates[i].centres =
                    best + range * drawsLike(range, [&] { return 0.01 * random.normal(); });
            } else {
                candidates[i].centres = bats[i].centres + velocities[i];
            }
        }
        search.evaluate(candidates);
        for (std::size_t i = 0; i < bats.size(); ++i) {
            if (candidates[i].cost <= bats[i].cost && random.uniform() < arguments.real(loudness)) {
                bats[i] = std::move(candidates[i]);
            }
        }
    }
}

} // namespace

Algorithm batAlgorithm()
{
    return {"bat",
            "C-Bat",
            "Bats fly by their own velocity, or search close to the best solution.",
            swarmParameters({loudness, pulseRate, minFrequency, maxFrequency}),
            runBat,
            hybridSource({{},
                          {"Loudness and pulse rate stay constant, since the paper gives no rates for them.",
                           "Velocities are limited to the range of each feature, and the step of 0.01 near "
                           "the best is in units of that range."}})};
}

} // namespace swarmseg
