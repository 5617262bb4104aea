#include "core/engine/optimizers/baseline.h"

namespace swarmseg {
namespace {

const auto guidedByKMeans =
    Parameter::toggle("guided", "Guided", true,
                      "Start on data points, and make a K-means step in each evaluation.")
        .inPaper(0);

} // namespace

std::vector<Parameter> baselineParameters(std::vector<Parameter> own, const SwarmSizes& sizes)
{
    own.push_back(guidedByKMeans);
    return swarmParameters(own, sizes);
}

Source baselineSource(Source own)
{
    own.departures.insert(
        own.departures.end(),
        {"With guided=on, agents start on points of the data and every evaluation is a K-means step, as for "
         "the hybrids. With guided=off they start anywhere within the bounds, and only the rule moves them.",
         "A coordinate that leaves the bounds of the data is set to the nearer bound."});
    return own;
}

Swarm firstPopulation(Search& search, const Arguments& arguments)
{
    if (arguments.isOn(guidedByKMeans)) {
        return newAgents(search, swarmSize(arguments));
    }
    Swarm swarm(swarmSize(arguments));
    for (Agent& agent : swarm) {
        agent.centres =
            (search.range() * uniformDraws(search)).rowwise() + asCentre(search.points().lowest());
    }
    search.evaluateInPlace(swarm);
    return swarm;
}

void evaluateBaseline(Search& search, const Arguments& arguments, std::span<Agent> agents)
{
    arguments.isOn(guidedByKMeans) ? search.evaluate(agents) : search.evaluateInPlace(agents);
}

Centres uniformDraws(Search& search)
{
    return drawsLike(search.range(), [&] { return search.random().uniform(); });
}

} // namespace swarmseg
