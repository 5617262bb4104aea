#include "core/engine/optimizers/encoding.h"

#include <cmath>

namespace swarmseg {
namespace {

const auto indexChoice =
    Parameter::choice(
        "index", "Index", {"ch", "cs", "db", "silhouette"},
        "What scores a partition: Calinski-Harabasz, CS, Davies-Bouldin or the simplified silhouette.")
        .shownAs({"CH", "CS", "DB", "Silhouette"})
        .inPaper(1);
const auto evaluationLimit = Parameter::integer("evaluations", "Evaluations", 5000, 1, 1'000'000'000,
                                                "How long to search. Unless set, a budget takes its place.")
                                 .inPaper(1'000'000)
                                 .unlessBudgeted();
const auto leastShare =
    Parameter::real("min-share", "Least share", 0.01, 0, 0.5,
                    "A cluster with less of the data, or with a single point, is dropped. Take 0.05 with CS.")
        .inPaper(0);
const auto guidance = Parameter::toggle("guided", "Guided", true,
                                        "Start on data points, make a K-means step in each evaluation, and "
                                        "let ants switch centres on and off.")
                          .inPaper(0);

Index indexOf(const Arguments& arguments)
{
    return static_cast<Index>(arguments.integer(indexChoice));
}

Needs needsOfIndex(const Arguments& arguments)
{
    constexpr std::array names{"1 / CH", "CS", "DB", "1 - silhouette"};
    constexpr int pointsForCs = 1000;                  // Its cost is quadratic.
    constexpr std::size_t mostCoordinates = 1'000'000; // These searches pass over them 10,000 times.
    return {names[arguments.integer(indexChoice)],
            indexOf(arguments) == Index::Cs ? std::optional(pointsForCs) : std::nullopt, mostCoordinates};
}

Centres boundsOf(std::span<const float> bound, float threshold, int rows)
{
    Centre row(bound.size() + 1);
    row << asCentre(bound), threshold;
    return row.replicate(rows, 1);
}

} // namespace

Algorithm findingK(std::string name, std::string title, std::string description,
                   const std::vector<Parameter>& own, void (*run)(Search&, const Arguments&), Source source)
{
    source.departures.insert(
        source.departures.end(),
        {"The default index is Calinski-Harabasz, with a least cluster size. The CS index, which is the "
         "usual "
         "one in this literature, rewards tiny outlying clusters.",
         "With guided=on, candidates start on points of the data, and every evaluation has a K-means step."});
    std::vector all{presetParameter(), indexChoice, evaluationLimit, leastShare, guidance};
    all.append_range(own);
    all.push_back(polishParameter());
    return {std::move(name),
            std::move(title),
            std::move(description),
            all,
            run,
            std::move(source),
            true,
            needsOfIndex,
            true};
}

Centres centresOf(const Genome& genome)
{
    const Eigen::Index dimensions = genome.genes.cols() - 1;
    std::vector<Eigen::Index> on;
    for (Eigen::Index slot = 0; slot < genome.genes.rows(); ++slot) {
        if (genome.genes(slot, dimensions) >= 0.5F) {
            on.push_back(slot);
        }
    }
    return genome.genes(on, Eigen::seqN(0, dimensions));
}

void showGenomes(const Search& search, std::span<const Genome> genomes)
{
    if (search.recording() != nullptr) {
        std::vector<Agent> agents;
        for (const Genome& genome : genomes) {
            agents.push_back(
                {.centres = centresOf(genome), .cost = genome.cost, .id = static_cast<int>(agents.size())});
        }
        search.show(agents);
    }
}

Encoding::Encoding(Search& search, const Arguments& arguments)
    : search_(search),
      index_(indexOf(arguments), search.summary()),
      guided_(arguments.isOn(guidance)),
      // The guard keeps outliers from inflating k, so with k given it only has to refuse empty clusters.
      leastWeight_(search.k() == search.maxK()
                       ? std::numeric_limits<double>::min()
                       : std::max(2 / search.summary().dataPerWeight,
                                  arguments.real(leastShare) * search.points().totalWeight())),
      lowest_(boundsOf(search.points().lowest(), 0, search.maxK())),
      highest_(boundsOf(search.points().highest(), 1, search.maxK()))
{
    search.limitEvaluations(arguments.integer(evaluationLimit));
    statistics_.labels.resize(search.points().size());
}

Genome Encoding::randomGenome()
{
    Genome genome{lowest_ +
                  (highest_ - lowest_) * drawsLike(lowest_, [&] { return search_.random().uniform(); })};
    if (guided_) {
        genome.genes.leftCols(search_.points().dimensions()) = search_.randomRows(search_.maxK());
    }
    return genome;
}

void Encoding::evaluate(Genome& genome)
{
    genome.genes = genome.genes.max(lowest_).min(highest_);
    const std::vector<int> active =
        enoughOf([&](int slot) { return genome.thresholds()[slot] >= 0.5F; },
                 [&](int slot) {
                     genome.thresholds()[slot] = static_cast<float>(0.5 + 0.5 * search_.random().uniform());
                 });
    const auto coordinates = Eigen::seqN(0, search_.points().dimensions());
    Centres centres = genome.genes(active, coordinates);
    if (guided_ && search_.running()) {
        moveToMeans(momentsByNearest(search_.points(), flat(centres)), centres);
        genome.genes(active, coordinates) = centres;
    }
    genome.cost = score(genome.genes(allIndices, coordinates), std::move(centres));
}

double Encoding::evaluate(const Centres& centres)
{
    return score(centres, centres);
}

double Encoding::score(const Centres& proposed, Centres centres)
{
    if (!search_.running()) {
        return std::numeric_limits<double>::infinity();
    }

    const double cost =
        dropSmallClusters(centres) ? index_.cost(statistics_) : std::numeric_limits<double>::infinity();
    search_.recordCost(proposed, centres, cost);
    return cost;
}

bool Encoding::dropSmallClusters(Centres& centres)
{
    while (centres.rows() >= search_.k()) {
        const Moments moments = momentsByNearest(search_.points(), flat(centres), statistics_.labels);
        statistics_.means = centres;
        statistics_.weights = moveToMeans(moments, statistics_.means);
        Eigen::Index smallest = 0;
        if (statistics_.weights.minCoeff(&smallest) >= leastWeight_) {
            statistics_.sse = sseAboutMeans(search_.points(), moments, centres);
            return true;
        }
        // Empty clusters hand no points on, so they can all go at once.
        std::vector<Eigen::Index> kept;
        for (Eigen::Index j = 0; j < centres.rows(); ++j) {
            if (j != smallest && statistics_.weights[j] > 0) {
                kept.push_back(j);
            }
        }
        centres = centres(kept, allIndices).eval();
    }
    return false;
}

} // namespace swarmseg
