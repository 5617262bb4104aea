// DCPSO (Omran, Salman and Engelbrecht 2005). A binary particle swarm picks a subset from a pool of centres:
//
//     v = w v + c U (own best - bit) + c U (swarm's best - bit),    bit = 1 if U < 1 / (1 + exp(-v))
//
// K-means refines the best subset, and that and fresh random rows make the next pool.
#include "core/engine/optimizers/encoding.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto particleCount =
    Parameter::integer("particles", "Particles", 100, 1, 1000, "Each is a subset of the pool of centres.");
const auto flights =
    Parameter::integer("flights", "Flights", 5, 1, 1000, "Iterations of the swarm on each pool.").inPaper(50);
const auto inertia =
    Parameter::real("inertia", "Inertia", 0.72, 0, 1, "w: how much of its velocity a particle keeps.");
const auto pull =
    Parameter::real("pull", "Pull", 1.49, 0, 4, "c: the pull toward its own best and the swarm's.");

struct Subset {
    Centre bits;
    Centres centres = {};
    double cost = std::numeric_limits<double>::infinity();
};

struct Particle {
    Centre bits;
    Centre velocity;
    Subset best;
};

void fly(Particle& particle, const Subset& swarmBest, const Arguments& arguments, Random& random)
{
    const auto uniforms = [&] { return drawsLike(particle.bits, [&] { return random.uniform(); }); };
    const auto c = static_cast<float>(arguments.real(pull));
    Centre velocity = static_cast<float>(arguments.real(inertia)) * particle.velocity;
    velocity += c * uniforms() * (particle.best.bits - particle.bits);
    velocity += c * uniforms() * (swarmBest.bits - particle.bits);
    particle.velocity = velocity.max(-255).min(255);
    particle.bits = (uniforms() < 1 / (1 + (-particle.velocity).exp())).cast<float>();
}

void showParticles(const Search& search, const std::vector<Particle>& swarm, const Centres& pool)
{
    if (SearchRecording* recording = search.recording()) {
        std::vector<Agent> agents;
        agents.reserve(swarm.size());
        for (const Particle& particle : swarm) {
            agents.push_back({.centres = particle.best.centres,
                              .cost = particle.best.cost,
                              .id = static_cast<int>(agents.size())});
        }
        recording->addHighlight("the pool", {Highlight::Kind::Leader, pool});
        search.show(agents);
    }
}

Subset bestSubset(const Centres& pool, Encoding& encoding, Search& search, const Arguments& arguments)
{
    Random& random = search.random();
    const Centre shape(pool.rows());
    std::vector<Particle> swarm(arguments.integer(particleCount));
    for (Particle& particle : swarm) {
        particle.bits = drawsLike(shape, [&] { return random.uniform() < 0.75; });
        particle.velocity = drawsLike(shape, [&] { return 10 * random.uniform() - 5; });
        particle.best = {particle.bits};
    }
    Subset best{swarm.front().bits, pool};
    for (int flight = 0; flight < arguments.integer(flights) && search.running(); ++flight) {
        for (Particle& particle : swarm) {
            const auto chosen = encoding.enoughOf([&](int slot) { return particle.bits[slot] != 0; },
                                                  [&](int slot) { particle.bits[slot] = 1; });
            Subset subset{particle.bits, pool(chosen, allIndices)};
            subset.cost = encoding.evaluate(subset.centres);
            if (subset.cost < particle.best.cost) {
                particle.best = subset;
                best = subset.cost < best.cost ? subset : best;
            }
        }
        showParticles(search, swarm, pool);
        for (Particle& particle : swarm) {
            fly(particle, best, arguments, random);
        }
    }
    return best;
}

void runDcpso(Search& search, const Arguments& arguments)
{
    Encoding encoding(search, arguments);
    Centres pool = search.randomRows(search.maxK());
    while (search.nextIteration()) {
        Agent refined{bestSubset(pool, encoding, search, arguments).centres};
        for (int step = 0; step < 300 && refined.moved && search.running(); ++step) {
            kMeansStep(search.points(), refined);
            search.recordCost(refined.centres, refined.centres,
                              std::numeric_limits<double>::infinity()); // A pass, but not scored.
        }
        encoding.evaluate(refined.centres);
        pool = search.randomRows(search.maxK());
        pool.topRows(refined.centres.rows()) = refined.centres;
    }
}

} // namespace

Algorithm dcpsoAlgorithm()
{
    return findingK(
        "dcpso", "DCPSO", "A particle swarm picks centres from a pool. Finds k by itself.",
        {particleCount, flights, inertia, pull}, runDcpso,
        {{"Omran, Salman and Engelbrecht (2005). Dynamic clustering using particle swarm optimization with "
          "application in image segmentation. Pattern Analysis and Applications 8, 332-344."},
         {"The outline is as published; the details are our reconstruction."}});
}

} // namespace swarmseg
