#include "tests/support/evaluation_log.h"

#include <QObject>
#include <QTest>
#include <algorithm>
#include <ranges>
#include <set>
#include <span>
#include <tuple>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr int k = 6;

using Log = std::vector<Evaluation>;

std::span<const Evaluation> partOf(const Log& log, std::size_t first, std::size_t count)
{
    return std::span(log).subspan(first, count);
}

void sortBestFirst(std::vector<Agent>& agents)
{
    std::ranges::stable_sort(agents, {}, &Agent::cost);
}

void append(std::vector<double>& values, const Centres& more)
{
    values.insert(values.end(), flat(more).begin(), flat(more).end());
}

double shareBeyond(const std::vector<double>& values, double limit)
{
    return static_cast<double>(
               std::ranges::count_if(values, [&](double value) { return std::abs(value) > limit; })) /
           static_cast<double>(values.size());
}

/// Fails the test unless they have a mean of 0 and a variance of 1.
void checkIsStandardised(const std::vector<double>& scores)
{
    const auto values = Eigen::ArrayXd::Map(scores.data(), std::ssize(scores));
    QCOMPARE_GT(values.size(), 2000);
    QCOMPARE_LT(std::abs(values.mean()), 0.05);
    QCOMPARE_LT(std::abs(values.square().mean() - 1), 0.06);
}

/// Ward's rule by a plain loop.
Centres mergedToK(const Agent& agent)
{
    std::vector<Centre> centres(agent.centres.rowwise().begin(), agent.centres.rowwise().end());
    std::vector<float> weights(agent.weights.begin(), agent.weights.end());
    while (centres.size() > k) {
        std::tuple<float, int, int> cheapest{HUGE_VALF, 0, 0};
        for (int b = 0; b < std::ssize(centres); ++b) {
            for (int a = 0; a < b; ++a) {
                const float added = weights[a] * weights[b] / (weights[a] + weights[b]) *
                                    (centres[a] - centres[b]).square().sum();
                cheapest = std::min(cheapest, {added, a, b});
            }
        }
        const auto [added, a, b] = cheapest;
        centres[a] = (weights[a] * centres[a] + weights[b] * centres[b]) / (weights[a] + weights[b]);
        weights[a] += weights[b];
        centres.erase(centres.begin() + b);
        weights.erase(weights.begin() + b);
    }
    Centres merged(k, 3);
    for (int row = 0; row < merged.rows(); ++row) {
        merged.row(row) = centres[row];
    }
    return merged;
}

} // namespace

/// Each optimizer for a given k is replayed from its evaluations by its published rule. What the rule leaves
/// to chance is checked by its distribution.
class UpdateRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void kMeansMovesEachCentreToItsMeanUntilNoneMoves()
    {
        const Log log = evaluationsOf("kmeans", {{"init", 1}}, k, 300);
        QVERIFY(areCloudPoints(log.front().proposed.centres));
        for (std::size_t step = 0; step < log.size(); ++step) {
            QVERIFY(areClose(log[step].result.centres,
                             meansOfLabels(nearestLabels(log[step].proposed.centres), k)));
            QVERIFY(step == 0 || areClose(log[step].proposed.centres, log[step - 1].result.centres));
        }
        QVERIFY(areClose(log.back().proposed.centres, log.back().result.centres));
    }

    void kMeansPlusPlusDrawsByTheSquaredDistance()
    {
        const Log log = evaluationsOf("kmeans", {{"starts", 2000}, {"steps", 1}}, 2, 4000);
        const PointSet& points = evenCloud().points;
        std::vector<double> ratios;
        for (std::size_t start = 0; start < log.size(); start += 2) {
            const Centres& seeds = log[start].proposed.centres;
            Eigen::ArrayXd squares(points.size());
            for (int i = 0; i < points.size(); ++i) {
                squares[i] = (asCentre(points.point(i)) - seeds.row(0)).square().sum();
            }
            ratios.push_back((seeds.row(1) - seeds.row(0)).square().sum() /
                             (squares.square().sum() / squares.sum()));
        }
        QCOMPARE_LT(std::abs(meanOf(ratios) - 1), 0.05);
    }

    void swapAddsToTheBestAndMergesTheCheapestPairs()
    {
        const Log log = evaluationsOf("swap", {{"trials", 1}, {"iterations", 3}}, k, 1000);
        Agent best;
        int rounds = 0;
        for (std::size_t index = 0; index + 1 < log.size(); ++index) {
            const Agent& last = log[index].result;
            const Centres& next = log[index + 1].proposed.centres;
            best = last.centres.rows() == k && last.cost < best.cost ? last : best;
            if (next.rows() > last.centres.rows()) {
                QVERIFY(areClose(next.topRows(k), best.centres) &&
                        areCloudPoints(next.bottomRows(next.rows() - k)));
            } else if (next.rows() < last.centres.rows()) {
                QVERIFY(areClose(next, mergedToK(last)));
                ++rounds;
            }
        }
        QCOMPARE(rounds, 3);
    }

    void batsFlyByTheirVelocities()
    {
        constexpr std::size_t size = 10;
        const Log log = evaluationsOf("bat",
                                      {{"population", size},
                                       {"pulse-rate", 1},
                                       {"loudness", 1},
                                       {"min-frequency", 0.25},
                                       {"max-frequency", 0.25}},
                                      k, 12 * size);
        std::vector<Agent> bats = resultsOf(partOf(log, 0, size));
        std::vector<Centres> velocities(size, Centres::Zero(k, 3));
        for (std::size_t index = size; index < log.size(); ++index) {
            Agent& bat = bats[index % size];
            Centres& velocity = velocities[index % size];
            velocity += (bat.centres - bestOf(partOf(log, 0, index / size * size)).centres) * 0.25F;
            velocity = velocity.max(-cloudRange(k)).min(cloudRange(k));
            QVERIFY(areClose(log[index].proposed.centres, bat.centres + velocity));
            bat = log[index].result.cost <= bat.cost ? log[index].result : bat;
        }
    }

    void batsDrawTheirFrequencyOrSearchNearTheBest()
    {
        constexpr std::size_t size = 1000;
        const Log log = evaluationsOf(
            "bat",
            {{"population", size}, {"pulse-rate", 0.7}, {"min-frequency", 0.1}, {"max-frequency", 0.5}}, k,
            2 * size);
        const Centres best = bestOf(partOf(log, 0, size)).centres;
        std::vector<double> frequencies;
        std::vector<double> steps;
        for (std::size_t bat = 0; bat < size; ++bat) {
            const Centres away = log[bat].result.centres - best;
            const Centres& candidate = log[size + bat].proposed.centres;
            if (const Centres step = (candidate - best) / cloudRange(k); (step.abs() < 0.1F).all()) {
                append(steps, step);
            } else {
                frequencies.push_back(((candidate - log[bat].result.centres) * away).sum() /
                                      away.square().sum());
            }
        }
        QCOMPARE_LT(std::abs(static_cast<double>(frequencies.size()) / size - 0.7), 0.05);
        QCOMPARE_LT(std::abs(shareBeyond(frequencies, 0.2) - 0.75), 0.06);
        QCOMPARE_LT(std::abs(meanOf(frequencies) - 0.3), 0.02);
        QCOMPARE_LT(std::abs(shareBeyond(steps, 0.01) - 0.317), 0.03); // Beyond one standard deviation.
    }

    void batsTakeABetterPlaceAsOftenAsTheyAreLoud()
    {
        constexpr std::size_t size = 1000;
        const Log log = evaluationsOf(
            "bat", {{"population", size}, {"pulse-rate", 1}, {"max-frequency", 0}, {"loudness", 0.3}}, k,
            3 * size);
        std::vector<double> taken(size);
        for (std::size_t bat = 0; bat < size; ++bat) {
            taken[bat] =
                areClose(log[2 * size + bat].proposed.centres, log[size + bat].result.centres) ? 1 : 0;
        }
        QCOMPARE_LT(std::abs(meanOf(taken) - 0.3), 0.05);
    }

    void cuckoosLayALevyFlightAwayAndAbandonTheWorstNests_data()
    {
        QTest::addColumn<float>("step");
        QTest::newRow("so short that an egg from the wrong nest stands out") << 0.01F;
        QTest::newRow("so long that many eggs are worse than their nests") << 10.0F;
    }

    void cuckoosLayALevyFlightAwayAndAbandonTheWorstNests()
    {
        QFETCH(const float, step);
        constexpr std::size_t size = 20;
        constexpr std::size_t abandoned = 5;
        const Log log = evaluationsOf("cuckoo", {{"population", size}, {"step", step}}, k,
                                      size + 30 * (size + abandoned));
        std::vector<Agent> nests = resultsOf(partOf(log, 0, size));
        std::vector<double> flights;
        for (std::size_t first = size; first < log.size(); first += size + abandoned) {
            for (std::size_t nest = 0; nest < size; ++nest) {
                const Evaluation& egg = log[first + nest];
                append(flights,
                       (egg.proposed.centres - nests[nest].centres) / (0.01F * step * cloudRange(k)));
                nests[nest] = egg.result.cost < nests[nest].cost ? egg.result : nests[nest];
            }
            sortBestFirst(nests);
            nests.resize(size - abandoned);
            for (const Evaluation& fresh : partOf(log, first + size, abandoned)) {
                QVERIFY(areCloudPoints(fresh.proposed.centres));
                nests.push_back(fresh.result);
            }
        }
        // Of Mantegna's flights with exponent 1.5, half exceed 0.631, and 3.55% exceed 5.
        QCOMPARE_LT(std::abs(shareBeyond(flights, 0.631) - 0.5), 0.02);
        QCOMPARE_LT(std::abs(shareBeyond(flights, 5) - 0.0355), 0.008);
        QCOMPARE_LT(shareBeyond(flights, 300), 0.001);
    }

    void firefliesMoveTowardEachBrighterOneAndThenAtRandom()
    {
        constexpr std::size_t size = 12;
        const Log log = evaluationsOf(
            "firefly", {{"population", size}, {"attraction", 0.8}, {"absorption", 0.5}, {"randomness", 0.1}},
            k, 10 * size);
        std::vector<double> jitters;
        for (std::size_t first = size; first < log.size(); first += size) {
            std::vector<Agent> swarm = resultsOf(partOf(log, first - size, size));
            sortBestFirst(swarm);
            QVERIFY(areClose(log[first].proposed.centres, swarm.front().centres));
            for (std::size_t own = 1; own < size; ++own) {
                Centres place = swarm[own].centres;
                for (std::size_t other = own; other-- > 0;) {
                    const Centres way = swarm[other].centres - place;
                    const float attraction = swarm[other].cost < swarm[own].cost ? 0.8F : 0;
                    place += attraction * std::exp(-0.5F * (way / cloudRange(k)).square().sum()) * way;
                }
                append(jitters, (log[first + own].proposed.centres - place) / cloudRange(k));
            }
        }
        QCOMPARE(shareBeyond(jitters, 0.0501), 0.0);
        QCOMPARE_LT(std::abs(shareBeyond(jitters, 0.025) - 0.5), 0.05);
    }

    void particlesKeepTheirVelocityAndArePulledToBothBests()
    {
        constexpr std::size_t size = 30;
        constexpr float w = 0.3F;
        constexpr float c1 = 0.9F;
        constexpr float c2 = 0.4F;
        const Log log = evaluationsOf(
            "pso", {{"population", size}, {"inertia", w}, {"cognitive", c1}, {"social", c2}, {"guided", 0}},
            k, 12 * size);
        std::vector<Agent> ownBest = resultsOf(partOf(log, 0, size));
        std::vector<Centres> velocities(size, Centres::Zero(k, 3));
        std::vector<double> scores;
        for (std::size_t index = size; index < log.size(); ++index) {
            const Centres& place = log[index - size].result.centres;
            const Centres own = c1 * (ownBest[index % size].centres - place);
            const Centres social = c2 * (bestOf(partOf(log, 0, index / size * size)).centres - place);
            const Centres velocity = log[index].proposed.centres - place;
            const Centres pull = velocity - w * velocities[index % size];
            QVERIFY((pull >= own.min(0) + social.min(0) - 0.01F && pull <= own.max(0) + social.max(0) + 0.01F)
                        .all());
            // Two uniform draws have this mean and this deviation.
            if (const Centres deviation = ((own.square() + social.square()) / 12).sqrt();
                (deviation > 0.01F).all()) {
                append(scores, (pull - (own + social) / 2) / deviation);
            }
            velocities[index % size] = velocity;
            ownBest[index % size] =
                std::ranges::min(ownBest[index % size], log[index].result, {}, &Agent::cost);
        }
        checkIsStandardised(scores);
    }

    void aTrialCrossesItsMemberWithThreeOthersAndReplacesItIfBetter()
    {
        constexpr int size = 6;
        const Log log = evaluationsOf(
            "de", {{"population", size}, {"weight", 0.7}, {"crossover", 0.4}, {"guided", 0}}, k, 25 * size);
        std::vector<Agent> members = resultsOf(partOf(log, 0, size));
        std::vector<double> crossed;
        for (std::size_t first = size; first < log.size(); first += size) {
            for (int own = 0; own < size; ++own) {
                const Centres& trial = log[first + own].proposed.centres;
                const auto isOwn = (trial == members[own].centres).eval();
                const auto indices = std::views::iota(0, size);
                QVERIFY(std::ranges::any_of(
                    std::views::cartesian_product(indices, indices, indices), [&](const auto& parents) {
                        const auto [a, b, c] = parents;
                        const Centres mutant =
                            members[a].centres + 0.7F * (members[b].centres - members[c].centres);
                        return std::set{own, a, b, c}.size() == 4 &&
                               areClose(trial, isOwn.select(trial, mutant));
                    }));
                if (first < std::size_t{10} * size) { // Later, members agree in many coordinates.
                    crossed.push_back(1 - isOwn.cast<double>().mean());
                }
            }
            for (int own = 0; own < size; ++own) {
                members[own] = std::ranges::min(members[own], log[first + own].result, {}, &Agent::cost);
            }
        }
        QCOMPARE_LT(std::abs(meanOf(crossed) - (0.4 + 0.6 / (3 * k))), 0.05);
    }

    void wolvesCloseInOnTheThreeBestSoFar()
    {
        constexpr std::size_t size = 40;
        constexpr std::size_t budget = 20 * size;
        const Log log = evaluationsOf("gwo", {{"population", size}, {"guided", 0}}, k, budget);
        std::vector<double> scores;
        for (std::size_t index = size; index < log.size(); ++index) {
            const std::size_t spent = index / size * size;
            std::vector<Agent> leaders = resultsOf(partOf(log, 0, spent));
            sortBestFirst(leaders);
            const float a = 2 * (1 - static_cast<float>(spent) / budget);
            const Centres& place = log[index - size].result.centres;
            Centres mean = Centres::Zero(k, 3);
            Centres variance = mean;
            for (const Agent& leader : std::span(leaders).first(3)) {
                // A is uniform within a of 0, and C within 1 of 1.
                mean += leader.centres / 3;
                variance += a * a / 3 * ((leader.centres - place).square() + leader.centres.square() / 3) / 9;
            }
            append(scores, (log[index].proposed.centres - mean) / variance.sqrt());
        }
        checkIsStandardised(scores);
    }

    void theBaselinesMakeAKMeansStepOnlyIfGuided()
    {
        for (const char* name : {"pso", "de", "gwo"}) {
            for (const Evaluation& each : evaluationsOf(name, {{"preset", 1}}, k, 120)) {
                QVERIFY(areClose(each.result.centres,
                                 each.proposed.centres.max(cloudLowest(k)).min(cloudHighest(k))));
                QCOMPARE(each.result.cost, sseOf(evenCloud().points, each.result.centres));
            }
            const Evaluation guided = evaluationsOf(name, {}, k, 1).front();
            QVERIFY(areCloudPoints(guided.proposed.centres));
            QVERIFY(
                areClose(guided.result.centres, meansOfLabels(nearestLabels(guided.proposed.centres), k)));
        }
    }

    void antsFollowTheTrailsThatTheBestLaid()
    {
        constexpr std::size_t size = 10;
        constexpr std::size_t elite = 2;
        constexpr double greed = 0.2;
        const Log log = evaluationsOf(
            "aco", {{"population", size}, {"threshold", greed}, {"evaporation", 0.7}, {"local-search", 0.1}},
            k, 5 * (size + elite));
        const int n = evenCloud().points.size();
        Eigen::ArrayXXd tau = Eigen::ArrayXXd::Constant(n, k, 0.005);
        std::vector<double> changed;
        for (std::size_t first = 0; first + size + elite < log.size(); first += size + elite) {
            std::vector<Agent> ants = resultsOf(partOf(log, first, size));
            sortBestFirst(ants);
            tau *= 1 - 0.7;
            for (std::size_t ant = 0; ant < elite; ++ant) {
                const Evaluation& copy = log[first + size + ant];
                const Agent& marker = copy.result.cost < ants[ant].cost ? copy.result : ants[ant];
                for (int i = 0; i < n; ++i) {
                    changed.push_back(copy.proposed.labels[i] != ants[ant].labels[i] ? 1 : 0);
                    tau(i, marker.labels[i]) +=
                        bestOf(partOf(log, 0, first + size + elite)).cost / marker.cost / elite;
                }
            }
            // How likely the labels that the next ants chose were, against how likely they should be.
            std::vector<double> surprises;
            for (const Evaluation& ant : partOf(log, first + size + elite, size)) {
                const auto& labels = ant.proposed.labels;
                QVERIFY(areClose(ant.proposed.centres, meansOfLabels(labels, k)));
                for (int i = 0; i < n; ++i) {
                    const Eigen::ArrayXd strongest = (tau.row(i) == tau.row(i).maxCoeff()).cast<double>();
                    const Eigen::ArrayXd chances = greed * strongest / strongest.sum() +
                                                   (1 - greed) * tau.row(i).transpose() / tau.row(i).sum();
                    surprises.push_back(chances[labels[i]] - chances.square().sum());
                }
            }
            QCOMPARE_LT(std::abs(meanOf(surprises)), 0.012);
        }
        QCOMPARE_LT(std::abs(meanOf(changed) - 0.1), 0.02);
    }
};

QTEST_GUILESS_MAIN(UpdateRulesTest)
#include "update_rules_test.moc"
