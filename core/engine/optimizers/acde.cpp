// ACDE (Das, Abraham and Konar 2008), differential evolution. Each member x breeds a trial with three others:
// a gene is a + F (b - c) with probability Cr, else x's. F = (1 + U) / 2, and Cr falls from 1 to 0.5 as the
// evaluations run out. The trial replaces x if it is no worse.
//
// Departure: a cluster that is too small is dropped; the original rebuilds all centres from slices of the
// data.
#include "core/engine/optimizers/encoding.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto membersEach =
    Parameter::integer("members", "Members", 10, 1, 100,
                       "Size of the population for each dimension of the data; at least 20 in all.");

Genome breed(const std::vector<Genome>& members, int own, double crossover, Random& random)
{
    std::vector<int> parents{own};
    while (parents.size() < 4) {
        const int other = random.below(static_cast<int>(members.size()));
        if (!std::ranges::contains(parents, other)) {
            parents.push_back(other);
        }
    }
    const auto scale = static_cast<float>(0.5 * (1 + random.uniform()));
    const Centres mutant =
        members[parents[1]].genes + scale * (members[parents[2]].genes - members[parents[3]].genes);
    Centres chances = drawsLike(mutant, [&] { return random.uniform(); });
    chances(random.below(static_cast<int>(chances.size()))) = 0; // One gene always crosses over.
    return {(chances < static_cast<float>(crossover)).select(mutant, members[own].genes)};
}

void runAcde(Search& search, const Arguments& arguments)
{
    Encoding encoding(search, arguments);
    const int size = std::max(20, arguments.integer(membersEach) * search.points().dimensions());
    std::vector<Genome> members;
    while (std::ssize(members) < size && search.running()) {
        encoding.evaluate(members.emplace_back(encoding.randomGenome()));
    }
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
    }
}

} // namespace

Algorithm acdeAlgorithm()
{
    return findingK("acde", "ACDE",
                    "Differential evolution of centres and their switches. Finds k by itself.", {membersEach},
                    runAcde);
}

} // namespace swarmseg
