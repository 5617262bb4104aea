#include "core/engine/optimizers/swarm.h"

namespace swarmseg {
namespace {

const auto population =
    Parameter::integer("population", "Population", 25, 2, 1000, "Number of agents, each a set of k centres.")
        .inPaper(400);
const auto iterations = Parameter::integer("iterations", "Iterations", 20, 1, 1'000'000,
                                           "Rounds of the swarm. Unless set, a budget takes its place.")
                            .unlessBudgeted();
const auto earlyStop =
    Parameter::toggle("early-stop", "Stop early", false, "Stop when five iterations gain less than 0.001%.");

} // namespace

std::vector<Parameter> swarmParameters(const std::vector<Parameter>& own)
{
    std::vector all{presetParameter(), population, iterations};
    all.append_range(own);
    all.insert(all.end(), {earlyStop, polishParameter()});
    return all;
}

int swarmSize(const Arguments& arguments)
{
    return arguments.integer(population);
}

Swarm newAgents(Search& search, int size)
{
    Swarm swarm(size);
    for (Agent& agent : swarm) {
        agent.centres = search.randomRows();
    }
    search.evaluate(swarm);
    return swarm;
}

bool nextGeneration(Search& search, const Arguments& arguments)
{
    const bool stalled = arguments.isOn(earlyStop) && search.stalled(5, 1e-5);
    return !stalled && search.nextIteration(arguments.integer(iterations));
}

void sortByCost(Swarm& swarm)
{
    std::ranges::stable_sort(swarm, {}, &Agent::cost);
}

} // namespace swarmseg
