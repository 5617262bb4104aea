// MPACA (Chircop 2014). Points are the nodes of a graph, measured in steps of a standard deviation. Each ant
// looks for one feature value, marks the way to nodes that have it with that value's own pheromone, takes on
// features from ants that it keeps meeting, and joins the colony that it meets most. Colonies become
// clusters. Nothing is optimised: the trace only watches, and the answer is the colonies at the end.
#include "core/engine/base/errors.h"
#include "core/engine/optimizers/ant_world.h"
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/search.h"
#include "core/engine/optimizers/ward.h"

namespace swarmseg {
namespace {

// The ranges keep the number of encounters, and so the time, within bounds. The probes are those of
// the thesis for Iris.
const auto edgeLength =
    Parameter::real("edge-length", "Edge length", 8, 1, 20, "L: the longest edge, in steps.").probedAt(5, 14);
const auto stepSize =
    Parameter::real("step", "Step", 0.1, 0.05, 0.5, "s: a step, in standard deviations.").probedAt(0.1, 0.4);
const auto complement =
    Parameter::integer("ants", "Ants", 2, 1, 5, "C: ants for each node and dimension.").probedAt(1, 5);
const auto detection =
    Parameter::integer("range", "Range", 2, 0, 5, "R: how many steps off a value still matches.")
        .probedAt(1, 5);
const auto quantity = Parameter::real("pheromone", "Pheromone", 250, 0, 1000,
                                      "Q: what an ant lays; at 0 the ants walk at random.")
                          .probedAt(25, 500);
const auto fading =
    Parameter::real("evaporation", "Evaporation", 0.07, 0, 0.5, "rho: the share of pheromone lost in a tick.")
        .probedAt(0.01, 0.15);
const auto ceiling =
    Parameter::real("ceiling", "Ceiling", 2, 1, 10, "M: the most pheromone on an edge, in deposits.")
        .probedAt(1, 5);
const auto residual = Parameter::real("residual", "Residual", 2, 0, 20,
                                      "r: the percentage of the scent that is spread over all edges.")
                          .probedAt(0, 10);
const auto featureThreshold = Parameter::integer("feature-threshold", "Adopt after", 4, 1, 10,
                                                 "Encounters beyond which an ant takes on a feature.")
                                  .probedAt(2, 6);
const auto colonyThreshold = Parameter::integer("colony-threshold", "Join after", 4, 1, 10,
                                                "Encounters beyond which an ant joins a colony.")
                                 .probedAt(2, 6);
const auto visibility = Parameter::integer("visibility", "Visibility", 4, 0, 10,
                                           "V: ticks for which a leaving ant is still seen.")
                            .probedAt(1, 8);
const auto timeWindow =
    Parameter::integer("window", "Memory", 75, 5, 500, "W: ticks for which an ant remembers an encounter.")
        .probedAt(25, 500);
const auto tickCount = Parameter::integer("ticks", "Ticks", 200, 10, 2000,
                                          "How long the ants walk. Every tenth tick is an evaluation.")
                           .probedAt(50, 400);

constexpr int ticksInEvaluation = 10;
constexpr int mostNodes = 512;
/// Ants are born for each node and dimension, and each remembers features of every dimension.
constexpr std::size_t mostBirthplaces = 6400;
constexpr int mostDimensions = 128;

AntWorld::Rules rulesOf(const Arguments& arguments)
{
    const auto real = [&](const Parameter& parameter) {
        return static_cast<float>(arguments.real(parameter));
    };
    return {arguments.real(edgeLength),
            arguments.integer(complement),
            arguments.integer(detection),
            real(quantity),
            real(fading),
            real(ceiling),
            real(residual) / 100,
            arguments.integer(featureThreshold),
            arguments.integer(colonyThreshold),
            arguments.integer(visibility),
            arguments.integer(timeWindow)};
}

/// Steps for each unit of each axis; 0 for an axis that never varies.
Centre stepsPerUnit(const Centres& offsets, const Summary& summary, double step)
{
    const Eigen::Map<const Eigen::ArrayXd> weights(summary.points.weights().data(), offsets.rows());
    const Centre deviations =
        ((offsets.cast<double>().square().colwise() * weights).colwise().sum() / weights.sum())
            .sqrt()
            .cast<float>();
    Centre scales = (deviations > 0).select((deviations * static_cast<float>(step)).inverse(), 0);
    if (!summary.emphasis.empty()) {
        scales *= asCentre(summary.emphasis);
    }
    return scales;
}

/// Merges the major colonies down to k, then mends any that win no node.
Centres clustersOf(const Agent& colonies, const PointSet& nodes, int k)
{
    const Eigen::Index major = (colonies.weights >= 0.005 * colonies.weights.sum()).count();
    const Eigen::Index kept = std::min(std::max<Eigen::Index>(k, major), colonies.weights.size());
    Centres centres = mergeDownTo(k, colonies.centres.topRows(kept), colonies.weights.head(kept));
    while (true) {
        const Assignment nearest = assignPoints(nodes, flat(centres));
        std::vector<int> winners = nearest.labels;
        std::ranges::sort(winners);
        winners.erase(std::ranges::unique(winners).begin(), winners.end());
        centres = centres(winners, allIndices).eval();
        std::vector<double> errors(nodes.size());
        std::ranges::transform(nodes.weights(), nearest.squaredDistances, errors.begin(), std::multiplies());
        const auto worst = std::ranges::max_element(errors);
        if (centres.rows() == k || *worst == 0) {
            return centres;
        }
        centres.conservativeResize(centres.rows() + 1, Eigen::NoChange);
        centres.bottomRows(1) = asCentre(nodes.point(static_cast<int>(worst - errors.begin())));
    }
}

void runMpaca(Search& search, const Arguments& arguments)
{
    const PointSet& points = search.points();
    if (points.dimensions() > mostDimensions) {
        throw Failure("MPACA takes at most " + std::to_string(mostDimensions) +
                      " columns, since it needs ants for each.");
    }
    const Centre mean =
        Eigen::Map<const Eigen::ArrayXd>(points.mean().data(), points.dimensions()).cast<float>().transpose();
    Centres steps(points.size(), points.dimensions());
    for (int i = 0; i < points.size(); ++i) {
        steps.row(i) = asCentre(points.point(i)) - mean;
    }
    const Centre scales = stepsPerUnit(steps, search.summary(), arguments.real(stepSize));
    const Centre units = (scales > 0).select(scales.inverse(), 0);
    steps.rowwise() *= scales;
    const PointSet nodes(points.dimensions(), flat(steps),
                         {points.weights().begin(), points.weights().end()});

    AntWorld world(steps, rulesOf(arguments));
    int ticksLeft = arguments.integer(tickCount);
    while (search.nextIteration((arguments.integer(tickCount) + ticksInEvaluation - 1) / ticksInEvaluation)) {
        for (int tick = 0; tick < ticksInEvaluation && ticksLeft > 0 && search.running();
             ++tick, --ticksLeft) {
            world.tick(search.random());
        }
        const Centres found = clustersOf(world.colonies(points.weights()), nodes, search.k());
        Centres centres =
            mean.replicate(search.k(), 1); // Any that are missing are placed when the search ends.
        centres.topRows(found.rows()) += found.rowwise() * units;
        if (SearchRecording* recording = search.recording()) {
            recording->setScents(world.scents());
        }
        search.record(centres, sseOf(points, centres));
        search.conclude({centres, {scales.begin(), scales.end()}});
    }
}

} // namespace

Algorithm mpacaAlgorithm()
{
    Parameter polish = polishParameter();
    polish.defaultValue = 0;
    polish.published.reset();
    return {
        "mpaca",
        "MPACA",
        "Ants gather into colonies by the features they share. It optimises nothing.",
        {edgeLength, stepSize, complement, detection, quantity, fading, ceiling, residual, featureThreshold,
         colonyThreshold, visibility, timeWindow, tickCount, polish},
        runMpaca,
        {{"Chircop (2014). The Multiple Pheromone Ant Clustering Algorithm. PhD thesis, Aston University."},
         {"It is reconstructed from parts of the thesis. Ours are the order of the phases, the cap on a "
          "node's edges, dividing distances by the root of the dimensions, and the way from colonies to "
          "exactly k clusters."}},
        false,
        [](const Arguments&) {
            return Needs{.maxPoints = mostNodes, .maxCoordinates = mostBirthplaces, .optimises = false};
        }};
}

} // namespace swarmseg
