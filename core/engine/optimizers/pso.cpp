// Particle swarm optimization (Kennedy and Eberhart 1995), with the inertia weight of Shi and Eberhart 1998.
// With p the best place that a particle has had, and g the best of all:
//
//     v = w v + c1 U (p - x) + c2 U (g - x),    x += v
//
// Each coordinate has its own U. The constants are those that van der Merwe and Engelbrecht 2003 cluster
// with.
#include "core/engine/optimizers/baseline.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto inertiaWeight =
    Parameter::real("inertia", "Inertia", 0.72, 0, 1, "w: how much of its velocity a particle keeps.");
const auto cognitive = Parameter::real("cognitive", "Own pull", 1.49, 0, 4,
                                       "c1: the pull toward the particle's own best place.");
const auto social =
    Parameter::real("social", "Swarm's pull", 1.49, 0, 4, "c2: the pull toward the best place of all.");

void runPso(Search& search, const Arguments& arguments)
{
    const auto w = static_cast<float>(arguments.real(inertiaWeight));
    const auto c1 = static_cast<float>(arguments.real(cognitive));
    const auto c2 = static_cast<float>(arguments.real(social));
    const Centres& range = search.range();

    Swarm particles = firstPopulation(search, arguments);
    Swarm ownBest = particles;
    std::vector<Centres> velocities(particles.size(), Centres::Zero(range.rows(), range.cols()));
    while (nextGeneration(search, arguments, particles)) {
        const Centres best = search.best().centres;
        if (SearchRecording* recording = search.recording()) {
            recording->addHighlight("the swarm's best", {Highlight::Kind::Leader, best});
            for (const auto& [particle, own] : std::views::zip(particles, ownBest)) {
                recording->addHighlight("to its own best",
                                        {Highlight::Kind::Pull, particle.centres, own.centres});
            }
        }
        for (auto [particle, own, velocity] : std::views::zip(particles, ownBest, velocities)) {
            velocity = w * velocity + c1 * uniformDraws(search) * (own.centres - particle.centres);
            velocity += c2 * uniformDraws(search) * (best - particle.centres);
            velocity = velocity.max(-range).min(range);
            particle.centres += velocity;
        }
        evaluateBaseline(search, arguments, particles);
        for (auto [particle, own] : std::views::zip(particles, ownBest)) {
            if (particle.cost < own.cost) {
                own = particle;
            }
        }
    }
}

} // namespace

Algorithm psoAlgorithm()
{
    return {
        "pso",
        "PSO",
        "Particles fly toward their own best place and the swarm's.",
        baselineParameters({inertiaWeight, cognitive, social}, {.published = 10}),
        runPso,
        baselineSource(
            {{"Kennedy and Eberhart (1995). Particle swarm optimization. Proceedings of ICNN'95, 1942-1948.",
              "Shi and Eberhart (1998). A modified particle swarm optimizer. Proceedings of the IEEE "
              "International Conference on Evolutionary Computation, 69-73.",
              "van der Merwe and Engelbrecht (2003). Data clustering using particle swarm optimization. "
              "Proceedings of CEC 2003, 215-220."},
             {"Velocities start at 0, and are limited to the range of each feature.",
              "The cost is the sum of squared errors, as for all rivals; van der Merwe and Engelbrecht use "
              "the mean distance."}})};
}

} // namespace swarmseg
