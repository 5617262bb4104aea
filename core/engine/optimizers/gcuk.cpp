// GCUK (Bandyopadhyay and Maulik 2002), a genetic algorithm. A chromosome has slots, each a centre or empty.
// Evaluation moves the centres to the means of their clusters. Parents are drawn by roulette on 1 / cost and
// cross over at one point; a coordinate v mutates to v (1 +- 2U); the best so far is always kept.
#include "core/engine/optimizers/encoding.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto chromosomeCount =
    Parameter::integer("population", "Population", 50, 2, 1000, "Number of chromosomes.");
const auto crossoverRate =
    Parameter::real("crossover", "Crossover", 0.8, 0, 1, "The chance that two parents trade their tails.");
const auto mutationRate =
    Parameter::real("mutation", "Mutation", 0.001, 0, 1, "The chance that a coordinate changes.");

// A genome serves as the chromosome: a threshold of 1 is a used slot, and 0 an empty one.

Genome randomChromosome(Search& search)
{
    Genome chromosome{Centres::Zero(search.maxK(), search.points().dimensions() + 1)};
    chromosome.genes.leftCols(search.points().dimensions()) = search.randomRows(search.maxK());
    int wanted = search.k() + search.random().below(search.maxK() - search.k() + 1);
    for (int slot = 0; slot < search.maxK(); ++slot) {
        if (search.random().below(search.maxK() - slot) < wanted) {
            chromosome.thresholds()[slot] = 1;
            --wanted;
        }
    }
    return chromosome;
}

void evaluateChromosome(Genome& chromosome, Encoding& encoding, Search& search)
{
    const auto coordinates = Eigen::seqN(0, search.points().dimensions());
    const std::vector<int> used =
        encoding.enoughOf([&](int slot) { return chromosome.thresholds()[slot] != 0; },
                          [&](int slot) {
                              chromosome.genes(slot, coordinates) = search.randomRows(1);
                              chromosome.thresholds()[slot] = 1;
                          });
    chromosome.cost = encoding.evaluate(Centres(chromosome.genes(used, coordinates)));
    if (std::isfinite(chromosome.cost)) {
        const Centres& means = encoding.partition().means;
        chromosome.thresholds().setZero();
        for (Eigen::Index j = 0; j < means.rows(); ++j) {
            chromosome.genes.row(used[j]) << means.row(j), 1;
        }
    }
}

std::vector<Genome> drawParents(const std::vector<Genome>& generation, Random& random)
{
    std::vector<double> fitness(generation.size());
    std::ranges::transform(generation, fitness.begin(),
                           [](const Genome& each) { return 1 / (each.cost + 1e-12); });
    const Roulette roulette(fitness);
    std::vector<Genome> parents(generation.size());
    std::ranges::generate(parents, [&] {
        return generation[roulette.total() > 0 ? roulette.spin(random)
                                               : random.below(static_cast<int>(generation.size()))];
    });
    return parents;
}

void mutate(Genome& chromosome, double rate, const Encoding& encoding, Random& random)
{
    auto coordinates = chromosome.genes.leftCols(chromosome.genes.cols() - 1).reshaped();
    random.forSome(static_cast<int>(coordinates.size()), rate, [&](int gene) {
        const auto change = static_cast<float>(4 * random.uniform() - 2);
        coordinates[gene] = coordinates[gene] == 0 ? change : coordinates[gene] * (1 + change);
    });
    chromosome.genes = chromosome.genes.max(encoding.lowest()).min(encoding.highest());
}

void runGcuk(Search& search, const Arguments& arguments)
{
    Encoding encoding(search, arguments);
    Random& random = search.random();
    std::vector<Genome> generation(arguments.integer(chromosomeCount));
    std::ranges::generate(generation, [&] { return randomChromosome(search); });
    Genome best = generation.front();
    while (search.nextIteration()) {
        for (Genome& chromosome : generation) {
            evaluateChromosome(chromosome, encoding, search);
            best = chromosome.cost < best.cost ? chromosome : best;
        }
        *std::ranges::max_element(generation, {}, &Genome::cost) = best;
        showGenomes(search, generation);

        generation = drawParents(generation, random);
        for (std::size_t first = 0; first + 1 < generation.size(); first += 2) {
            if (random.uniform() < arguments.real(crossoverRate)) {
                const int tail = 1 + random.below(search.maxK() - 1);
                generation[first].genes.bottomRows(tail).swap(generation[first + 1].genes.bottomRows(tail));
            }
        }
        for (Genome& chromosome : generation) {
            mutate(chromosome, arguments.real(mutationRate), encoding, random);
        }
    }
}

} // namespace

Algorithm gcukAlgorithm()
{
    return findingK("gcuk", "GCUK", "A genetic algorithm over slots for centres. Finds k by itself.",
                    {chromosomeCount, crossoverRate, mutationRate}, runGcuk,
                    {{"Bandyopadhyay and Maulik (2002). Genetic clustering for automatic evolution of "
                      "clusters and application to image classification. Pattern Recognition 35, 1197-1208."},
                     {"The details are reconstructed from descriptions of the paper.",
                      "The index is the same as for its rivals. The original uses Davies-Bouldin, which "
                      "index=db gives."}});
}

} // namespace swarmseg
