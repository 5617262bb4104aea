// ACDE (Das, Abraham and Konar 2008), differential evolution. Each member x breeds a trial with three others:
// a gene is a + F (b - c) with probability Cr, else x's. F = (1 + U) / 2, and Cr falls from 1 to 0.5 as the
// evaluations run out. The trial replaces x if it is no worse.
#include "core/engine/optimizers/de.h"
#include "core/engine/optimizers/encoding.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto membersEach =
    Parameter::integer("members", "Members", 10, 1, 100,
                       "Size of the population for each dimension of the data; 20 to 1,000 in all.");

Genome breed(const std::vector<Genome>& members, int own, double crossover, Random& random)
{
    const auto [a, b, c] = threeOthers(own, static_cast<int>(members.size()), random);
    const auto scale = static_cast<float>(0.5 * (1 + random.uniform()));
    const Centres mutant = members[a].genes + scale * (members[b].genes - members[c].genes);
    return {binomialCrossover(members[own].genes, mutant, crossover, random)};
}

void runAcde(Search& search, const Arguments& arguments)
{
    Encoding encoding(search, arguments);
    const int size = std::clamp(arguments.integer(membersEach) * search.points().dimensions(), 20, 1000);
    std::vector<Genome> members;
    while (std::ssize(members) < size && search.running()) {
        encoding.evaluate(members.emplace_back(encoding.randomGenome()));
    }
    showGenomes(search, members);
    while (search.nextIteration()) {
        const double crossover = 1 - search.spentShare() / 2;
        std::vector<Genome> next = members;
        for (int own = 0; own < size && search.running(); ++own) {
            Genome trial = breed(members, own, crossover, search.random());
            encoding.evaluate(trial);
            if (trial.cost <= members[own].cost) {
                next[own] = std::move(trial);
            }
        }
        members = std::move(next);
        showGenomes(search, members);
    }
}

} // namespace

Algorithm acdeAlgorithm()
{
    return findingK(
        "acde", "ACDE", "Differential evolution of centres and their switches. Finds k by itself.",
        {membersEach}, runAcde,
        {{"Das, Abraham and Konar (2008). Automatic clustering using an improved differential evolution "
          "algorithm. IEEE Transactions on Systems, Man, and Cybernetics A 38, 218-237."},
         {"The details are reconstructed from descriptions of the paper.",
          "The population has 1,000 members at most, or on wide tables the evaluations would run out before "
          "any breeding.",
          "A cluster that is too small is dropped; the original rebuilds all centres from slices of the "
          "data."}});
}

} // namespace swarmseg
