// C-ACO (Fong, Deb, Yang and Zhuang 2014), with the details of Shelokar, Jayaraman and Kulkarni 2004. An ant
// is a label for each point, chosen by the pheromone tau[point][cluster]. The best fifth of the ants try a
// local change, and then mark their labels.
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/swarm.h"

namespace swarmseg {
namespace {

const auto greed = Parameter::real("threshold", "Threshold", 0.9, 0, 1,
                                   "q0: the chance that an ant follows the strongest trail.");
const auto evaporation = Parameter::real("evaporation", "Evaporation", 0.1, 0, 1,
                                         "rho: the share of pheromone lost in each iteration.");
const auto mutation = Parameter::real("local-search", "Local search", 0.01, 0, 1,
                                      "The chance that one of the best ants changes a label.");

/// A row for each point.
using Pheromone = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Puts the ant's centres at the means of its labels; an empty cluster gets a random row.
void centreOnLabels(Agent& ant, Search& search)
{
    const PointSet& points = search.points();
    ant.centres.resize(search.k(), points.dimensions());
    const Eigen::ArrayXd weights = moveToMeans(momentsByLabel(points, ant.labels, search.k()), ant.centres);
    for (int j = 0; j < search.k(); ++j) {
        if (weights[j] == 0) {
            ant.centres.row(j) = asCentre(points.point(search.randomRow()));
        }
    }
}

void followTrails(Swarm& ants, const Pheromone& tau, Search& search, double q0)
{
    const int n = search.points().size();
    const Eigen::ArrayXd totals = tau.rowwise().sum();
    std::vector<int> strongest(n);
    for (int i = 0; i < n; ++i) {
        tau.row(i).maxCoeff(&strongest[i]);
    }
    for (Agent& ant : ants) {
        if (!search.running()) {
            return;
        }
        ant.labels = strongest;
        search.random().forSome(n, 1 - q0, [&](int i) {
            double left = search.random().uniform() * totals[i] - tau(i, 0);
            int label = 0;
            while (left >= 0 && label + 1 < search.k()) {
                left -= tau(i, ++label);
            }
            ant.labels[i] = label;
        });
        centreOnLabels(ant, search);
    }
}

void searchLocally(std::span<Agent> elite, Search& search, double chance)
{
    Swarm copies(elite.begin(), elite.end());
    for (Agent& copy : copies) {
        search.random().forSome(search.points().size(), chance, [&](int i) {
            copy.labels[i] = (copy.labels[i] + 1 + search.random().below(search.k() - 1)) % search.k();
        });
        centreOnLabels(copy, search);
    }
    search.evaluate(copies);
    for (std::size_t i = 0; i < elite.size(); ++i) {
        if (copies[i].cost < elite[i].cost) {
            elite[i] = std::move(copies[i]);
        }
    }
}

void deposit(std::span<const Agent> elite, double bestCost, Pheromone& tau)
{
    for (const Agent& ant : elite) {
        const double amount = bestCost / ant.cost / static_cast<double>(elite.size());
        for (Eigen::Index i = 0; i < tau.rows(); ++i) {
            tau(i, ant.labels[i]) += amount;
        }
    }
}

/// For each point its strongest trail, and how far that stands above an even share.
std::vector<Scent> scentsOf(const Pheromone& tau)
{
    const double even = 1.0 / static_cast<double>(tau.cols());
    std::vector<Scent> scents(tau.rows());
    for (auto [point, scent] : std::views::enumerate(scents)) {
        const auto trails = tau.row(point);
        scent.strength =
            static_cast<float>((trails.maxCoeff(&scent.cluster) / trails.sum() - even) / (1 - even));
    }
    return scents;
}

void runAco(Search& search, const Arguments& arguments)
{
    Pheromone tau(search.points().size(), search.k());
    std::generate_n(tau.data(), tau.size(), [&] { return 0.01 * (1 - search.random().uniform()); });
    Swarm ants(swarmSize(arguments));
    const auto elite = std::span(ants).first(std::max<std::size_t>(1, ants.size() / 5));
    while (nextGeneration(search, arguments, ants)) {
        followTrails(ants, tau, search, arguments.real(greed));
        search.evaluate(ants);
        if (!search.running()) {
            return;
        }
        sortByCost(ants);
        searchLocally(elite, search, arguments.real(mutation));
        tau *= 1 - arguments.real(evaporation);
        deposit(elite, search.best().cost, tau);
        if (SearchRecording* recording = search.recording()) {
            recording->setScents(scentsOf(tau));
        }
    }
}

} // namespace

Algorithm acoAlgorithm()
{
    return {"aco",
            "C-ACO",
            "Ants label the points along pheromone trails that the best ants reinforce.",
            swarmParameters({greed, evaporation, mutation}),
            runAco,
            hybridSource({{"Shelokar, Jayaraman and Kulkarni (2004). An ant colony approach for clustering. "
                           "Analytica Chimica Acta 509, 187-195."},
                          {"The details follow Shelokar et al., since Fong et al. give few.",
                           "An ant takes the labels of its K-means step. Without that, ants stall at several "
                           "times the optimum.",
                           "The deposit is the best SSE over the ant's own, since the usual 1 / SSE depends "
                           "on the units."}})};
}

} // namespace swarmseg
