#include "core/engine/optimizers/swarm.h"

namespace swarmseg {
namespace {

Parameter populationOf(const SwarmSizes& sizes)
{
    return Parameter::integer("population", "Population", 25, sizes.least, 1000,
                              "Number of agents, each a set of k centres.")
        .inPaper(sizes.published);
}

const auto iterations = Parameter::integer("iterations", "Iterations", 20, 1, 1'000'000,
                                           "Rounds of the swarm. Unless set, a budget takes its place.")
                            .unlessBudgeted();
const auto earlyStop =
    Parameter::toggle("early-stop", "Stop early", false, "Stop when five iterations gain less than 0.001%.");

} // namespace

std::vector<Parameter> swarmParameters(const std::vector<Parameter>& own, const SwarmSizes& sizes)
{
    std::vector all{presetParameter(), populationOf(sizes), iterations};
    all.append_range(own);
    all.insert(all.end(), {earlyStop, polishParameter()});
    return all;
}

Source hybridSource(const Source& own)
{
    Source source{
        {"Fong, Deb, Yang and Zhuang (2014). Towards enhancement of performance of K-means clustering using "
         "nature-inspired optimization algorithms. The Scientific World Journal, 564829."},
        {"Every evaluation is a K-means step. The paper does not say where K-means enters, and without the "
         "step the swarm stalls well above the optimum.",
         "A new agent starts on random points, since the means of a random labelling all lie at the grand "
         "mean.",
         "The published stop rule is not used, since it fires on the first iteration without progress."}};
    source.references.append_range(own.references);
    source.departures.append_range(own.departures);
    return source;
}

int swarmSize(const Arguments& arguments)
{
    return arguments.integer(populationOf({}));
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

bool nextGeneration(Search& search, const Arguments& arguments, const Swarm& swarm)
{
    search.show(swarm);
    const bool stalled = arguments.isOn(earlyStop) && search.stalled(5, 1e-5);
    return !stalled && search.nextIteration(arguments.integer(iterations));
}

void sortByCost(Swarm& swarm)
{
    std::ranges::stable_sort(swarm, {}, &Agent::cost);
}

} // namespace swarmseg
