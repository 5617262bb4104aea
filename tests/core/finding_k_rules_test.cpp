#include "tests/support/evaluation_log.h"

#include <QObject>
#include <QString>
#include <QTest>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

/// With the lowest k also the highest, every centre is switched on and shows in the evaluations.
constexpr int k = 4;

using Log = std::vector<Evaluation>;

/// With each result as it was proposed, before small clusters were dropped.
Log proposalsOf(const std::string& algorithm, const ParameterValues& parameters, int minK, int budget,
                int maxK = k)
{
    Log log = evaluationsOf(algorithm, parameters, minK, budget, maxK);
    std::ranges::for_each(log, [](Evaluation& each) { each.result.centres = each.proposed.centres; });
    return log;
}

/// As a share of the range, on the axis where it is largest.
float apart(const Agent& first, const Agent& second)
{
    return ((first.centres - second.centres) / cloudRange(k)).abs().maxCoeff();
}

/// The ants of API and OBAPI, replayed.
class Foraging {
public:
    static constexpr int ants = 4;
    static constexpr int explorations = 12;
    static constexpr int patience = 3;

    Foraging(bool withOpposites, int sitesEach)
        : log_(proposalsOf(withOpposites ? "obapi" : "api",
                           {{"guided", 0},
                            {"ants", ants},
                            {"sites", sitesEach},
                            {"explorations", explorations},
                            {"patience", patience}},
                           k, 2000)),
          withOpposites_(withOpposites),
          sitesEach_(sitesEach)
    {
    }

    void replay()
    {
        for (int move = 0; move < 12 && !QTest::currentTestFailed(); ++move) {
            const std::size_t first = next_;
            createSites();
            std::vector<int> lastSuccess(ants, -1);
            for (int turn = 0; turn < ants * explorations && !QTest::currentTestFailed(); ++turn) {
                explore(turn % ants, lastSuccess[turn % ants]);
            }
            nest_ = bestOf(std::span(log_).subspan(first, next_ - first));
        }
        QVERIFY(widestSite_ > 0.9 && widestStep_ > 0.9); // They use their reach, too.
    }

private:
    /// Half the amplitude of an ant: 0.01 for the first, and up to 1 for the last.
    static float reachOf(int ant)
    {
        return (ant == 0 ? 0.01F : 0.01F * std::pow(100.0F, static_cast<float>(ant + 1) / ants)) / 2;
    }

    const Agent& take() { return log_.at(next_++).result; }

    void checkNearNest(const Agent& site, int ant)
    {
        if (nest_.centres.rows() > 0) { // The first nest is never evaluated.
            QCOMPARE_LE(apart(site, nest_) / reachOf(ant), 1.001);
            widestSite_ = std::max(widestSite_, apart(site, nest_) / reachOf(ant));
        }
    }

    static void checkOpposite(const Agent& opposite, const Agent& site)
    {
        QVERIFY(areClose(opposite.centres + site.centres, cloudLowest(k) + cloudHighest(k)));
    }

    void createSites()
    {
        sites_.clear();
        for (int site = 0; site < sitesEach_ * ants; ++site) {
            checkNearNest(sites_.emplace_back(take()), site / sitesEach_);
        }
        failures_.assign(sites_.size(), 0);
        std::vector<Agent> opposites;
        for (std::size_t site = 0; withOpposites_ && site < sites_.size(); ++site) {
            checkOpposite(opposites.emplace_back(take()), sites_[site]);
        }
        std::ranges::stable_sort(opposites, {}, &Agent::cost);
        for (const Agent& opposite : opposites) {
            Agent& worst = *std::ranges::max_element(sites_, {}, &Agent::cost);
            worst = opposite.cost < worst.cost ? opposite : worst;
        }
    }

    void explore(int ant, int& lastSuccess)
    {
        const Agent& point = take();
        const int first = sitesEach_ * ant;
        const int last = first + sitesEach_ - 1;
        const int nearer = apart(point, sites_[first]) < apart(point, sites_[last]) ? first : last;
        const int site = lastSuccess >= 0 ? lastSuccess : nearer;
        const float step = apart(point, sites_[site]) / (reachOf(ant) / 10);
        QCOMPARE_LE(step, 1.001);
        widestStep_ = std::max(widestStep_, step);
        lastSuccess = point.cost < sites_[site].cost ? site : -1;
        if (lastSuccess >= 0) {
            sites_[site] = point;
            failures_[site] = 0;
        } else if (++failures_[site] == patience) {
            sites_[site] = take();
            failures_[site] = 0;
            checkNearNest(sites_[site], ant);
            if (withOpposites_) {
                const Agent& opposite = take();
                checkOpposite(opposite, sites_[site]);
                sites_[site] = opposite.cost < sites_[site].cost ? opposite : sites_[site];
            }
        }
    }

    Log log_;
    bool withOpposites_;
    int sitesEach_;
    std::size_t next_ = 0;
    Agent nest_;
    std::vector<Agent> sites_;
    std::vector<int> failures_;
    float widestSite_ = 0;
    float widestStep_ = 0;
};

/// The F from 0.5 to 1 for which the genes that a trial did not keep are a + F (b - c) of three other
/// members.
std::optional<float> scaleOfTrial(const Centres& trial, const std::vector<Agent>& members, std::size_t own)
{
    const auto isBred =
        (trial != members[own].centres && trial != cloudLowest(k) && trial != cloudHighest(k)).eval();
    const std::size_t size = members.size();
    for (std::size_t triple = 0; triple < size * size * size; ++triple) {
        const auto [a, b, c] = std::array{triple % size, triple / size % size, triple / size / size};
        if (std::set{a, b, c, own}.size() < 4) {
            continue;
        }
        const Centres offset = isBred.select(trial - members[a].centres, 0);
        const Centres difference = isBred.select(members[b].centres - members[c].centres, 0);
        const float scale = (offset * difference).sum() / difference.square().sum();
        if (scale > 0.499 && scale < 1.001 && areClose(offset, scale * difference)) {
            return scale;
        }
    }
    return std::nullopt;
}

/// What GCUK's chromosomes are once they have been evaluated.
std::vector<Agent> refined(std::span<const Evaluation> generation)
{
    std::vector<Agent> chromosomes = resultsOf(generation);
    for (Agent& chromosome : chromosomes) {
        chromosome.centres = meansOfLabels(nearestLabels(chromosome.centres), k);
    }
    return chromosomes;
}

/// The one that has most genes in common with those rows of the child.
const Agent& parentOf(const Centres& child, Eigen::Index first, Eigen::Index rows,
                      const std::vector<Agent>& generation)
{
    return *std::ranges::max_element(generation, {}, [&](const Agent& each) {
        return ((each.centres - child).middleRows(first, rows).abs() < 1e-3F).count();
    });
}

std::set<float> membersOf(const Centres& subset)
{
    return {subset.col(0).begin(), subset.col(0).end()};
}

/// Of the bits in which a particle's own best and the swarm's differ, the share that it sets as its own.
double loyaltyOf(std::span<const Evaluation> flights, std::size_t particles)
{
    std::vector<Agent> ownBests = resultsOf(flights.first(particles));
    std::vector<double> loyal;
    for (std::size_t index = particles; index < flights.size(); ++index) {
        Agent& ownBest = ownBests[index % particles];
        const std::set<float> own = membersOf(ownBest.centres);
        const std::set<float> now = membersOf(flights[index].result.centres);
        std::vector<float> disputed;
        std::ranges::set_symmetric_difference(own, membersOf(bestOf(flights.first(index)).centres),
                                              std::back_inserter(disputed));
        std::ranges::transform(disputed, std::back_inserter(loyal),
                               [&](float bit) { return now.contains(bit) == own.contains(bit) ? 1 : 0; });
        ownBest = flights[index].result.cost < ownBest.cost ? flights[index].result : ownBest;
    }
    return meanOf(loyal);
}

} // namespace

/// As `UpdateRulesTest`, for the optimizers that also find k.
class FindingKRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void antsHuntAroundTheirSitesAndMoveTheNest() { Foraging(false, 2).replay(); }

    /// With one site each: two opposites can lie too close together to tell which an ant went to.
    void oppositionTriesTheMirrorImageOfEachSite() { Foraging(true, 1).replay(); }

    void acdeBreedsFromThreeOthersAndKeepsTheBetter()
    {
        constexpr std::size_t size = 20;
        constexpr std::size_t budget = 5 * size;
        const Log log = proposalsOf("acde", {{"guided", 0}, {"members", 1}}, k, budget);
        std::vector<Agent> members = resultsOf(std::span(log).first(size));
        std::vector<double> scales;
        std::vector<double> crossings;
        for (std::size_t first = size; first < budget; first += size) {
            std::vector<Agent> next = members;
            for (std::size_t own = 0; own < size; ++own) {
                const Agent& trial = log[first + own].result;
                scales.push_back(scaleOfTrial(trial.centres, members, own).value_or(-1));
                const double rate = 1 - 0.5 * static_cast<double>(first) / budget;
                crossings.push_back((trial.centres != members[own].centres).cast<double>().mean() - rate);
                next[own] = trial.cost <= members[own].cost ? trial : members[own];
            }
            members = next;
        }
        QCOMPARE(std::ranges::count(scales, -1), 0);
        QCOMPARE_LT(std::abs(meanOf(scales) - 0.75), 0.06);
        QCOMPARE_LT(std::abs(meanOf(crossings)), 0.06);
    }

    void gcukDrawsParentsByFitnessAndTradesTheirTails()
    {
        constexpr std::size_t size = 1000;
        const Log log =
            proposalsOf("gcuk", {{"population", size}, {"mutation", 0}, {"crossover", 0.6}}, k, 2 * size);
        const std::vector<Agent> generation = refined(std::span(log).first(size));
        std::vector<double> fitness(size);
        std::vector<double> ofParents(size);
        std::vector<double> crossed(size);
        for (std::size_t child = 0; child < size; ++child) {
            const Centres& genes = log[size + child].proposed.centres;
            const Agent& head = parentOf(genes, 0, 1, generation);
            const Centres& sibling = log[size + (child ^ 1U)].proposed.centres;
            crossed[child] = areClose(genes, parentOf(genes, 0, k, generation).centres) ? 0 : 1;
            QVERIFY(areClose(genes.topRows(1), head.centres.topRows(1)));
            QVERIFY(crossed[child] == 0 || areClose(sibling.bottomRows(1), head.centres.bottomRows(1)) ||
                    std::ranges::count_if(generation, [&](const Agent& each) {
                        return areClose(each.centres.topRows(1), genes.topRows(1));
                    }) > 1);
            fitness[child] = 1 / generation[child].cost;
            ofParents[child] = 1 / head.cost;
        }
        QCOMPARE_LT(std::abs(meanOf(crossed) - 0.6), 0.07);
        // A roulette raises the mean by the variance over the mean.
        const double mean = meanOf(fitness);
        const double gain =
            std::inner_product(fitness.begin(), fitness.end(), fitness.begin(), 0.0) / size / mean - mean;
        QCOMPARE_LT(std::abs((meanOf(ofParents) - mean) / gain - 1), 0.6);
    }

    void gcukMutatesACoordinateByUpToTwiceItsValue()
    {
        constexpr std::size_t size = 300;
        const Log log =
            proposalsOf("gcuk", {{"population", size}, {"mutation", 0.2}, {"crossover", 0}}, k, 2 * size);
        const std::vector<Agent> generation = refined(std::span(log).first(size));
        std::vector<double> shares;
        std::vector<double> factors;
        for (const Evaluation& child : std::span(log).subspan(size)) {
            const Centres ratios =
                child.proposed.centres / parentOf(child.proposed.centres, 0, k, generation).centres;
            shares.push_back(((ratios - 1).abs() > 1e-4F).cast<double>().mean());
            factors.push_back(ratios.maxCoeff());
        }
        QCOMPARE_LT(std::abs(meanOf(shares) - 0.2), 0.03);
        QVERIFY(std::ranges::max(factors) > 2.8 && std::ranges::max(factors) < 3.001);
    }

    void dcpsoGathersOnTheBestSubsetAndCarriesItToTheNextPool()
    {
        constexpr std::size_t size = 40;
        constexpr std::size_t flights = 30;
        constexpr int pool = 16;
        const Log log = proposalsOf("dcpso", {{"particles", size}, {"flights", flights}, {"min-share", 0}}, 2,
                                    1600, pool);
        const auto swarm = std::span(log).first(size * flights);
        const std::set<float> best = membersOf(bestOf(swarm).centres);
        const auto meanMismatch = [&](std::size_t flight) {
            std::vector<float> differing;
            for (const Evaluation& particle : swarm.subspan(flight * size, size)) {
                std::ranges::set_symmetric_difference(membersOf(particle.result.centres), best,
                                                      std::back_inserter(differing));
            }
            return static_cast<double>(differing.size()) / size / pool;
        };
        // Never to 0: where its bit is the best's, a particle's velocity fades, and the odds are even again.
        QCOMPARE_GT(meanMismatch(0), 0.45);
        QCOMPARE_LT(meanMismatch(flights - 1), 0.38);

        QCOMPARE_LT(std::abs(loyaltyOf(swarm, size) - 0.5), 0.1);

        const auto after = std::span(log).subspan(swarm.size());
        const auto scored = std::ranges::find_if(
            after, [](const Evaluation& each) { return std::isfinite(each.result.cost); });
        const Centres& converged = scored->result.centres;
        QVERIFY(areClose(converged, meansOfLabels(nearestLabels(converged), converged.rows())));
        std::set<float> nextPool;
        for (const Evaluation& particle : std::span(scored + 1, size)) {
            nextPool.merge(membersOf(particle.result.centres));
        }
        QVERIFY(std::ranges::includes(nextPool, membersOf(converged)));
    }
};

QTEST_GUILESS_MAIN(FindingKRulesTest)
#include "finding_k_rules_test.moc"
