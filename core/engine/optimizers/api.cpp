// API (Monmarche, Venturini and Slimane 2000), after the ant Pachycondyla apicalis. Each ant keeps a few
// hunting sites around the nest, at its own distance, and explores near them: it returns to a site after a
// success, and gives one up after too many failures. Then the nest moves to the best point found.
//
// OBAPI (Farmani and Armano 2015) also tries the opposite of each new site, lower + upper - x.
#include "core/engine/optimizers/encoding.h"
#include "core/engine/optimizers/registry.h"

namespace swarmseg {
namespace {

const auto antCount =
    Parameter::integer("ants", "Ants", 20, 1, 1000, "Each hunts at its own distance from the nest.");
const auto siteCount =
    Parameter::integer("sites", "Sites", 2, 1, 20, "p: hunting sites that an ant remembers.");
const auto explorations = Parameter::integer("explorations", "Explorations", 50, 1, 100'000,
                                             "T: explorations of each ant before the nest moves.");
const auto patience = Parameter::integer("patience", "Patience", 50, 1, 100'000,
                                         "Failures in a row after which a site is given up.");

class Foragers {
public:
    Foragers(Search& search, const Arguments& arguments, bool withOpposites)
        : search_(search),
          encoding_(search, arguments),
          withOpposites_(withOpposites),
          ants_(arguments.integer(antCount)),
          sitesEach_(arguments.integer(siteCount)),
          explorations_(arguments.integer(explorations)),
          patience_(arguments.integer(patience))
    {
    }

    void run()
    {
        nest_ = encoding_.randomGenome();
        while (search_.nextIteration()) {
            bestSinceMove_ = {nest_.genes};
            createSites();
            std::vector<int> lastSuccess(ants_, -1);
            for (int turn = 0; turn < explorations_ * ants_ && search_.running(); ++turn) {
                const int ant = turn % ants_;
                if (ant == 0) {
                    showSites();
                }
                const int site = lastSuccess[ant] >= 0
                                     ? lastSuccess[ant]
                                     : ant * sitesEach_ + search_.random().below(sitesEach_);
                lastSuccess[ant] = explore(site) ? site : -1;
            }
            nest_ = bestSinceMove_;
        }
    }

private:
    void showSites()
    {
        if (SearchRecording* recording = search_.recording()) {
            recording->addHighlight("the nest", {Highlight::Kind::Leader, centresOf(nest_)});
            showGenomes(search_, sites_);
        }
    }

    /// From 0.01 of the bounds for the first ant to all of them for the last.
    double amplitudeOf(int site) const
    {
        const int ant = site / sitesEach_ + 1;
        return ant == 1 ? 0.01 : 0.01 * std::pow(100, 1.0 * ant / ants_);
    }

    Genome near(const Genome& point, double amplitude)
    {
        const auto step = [&] { return (search_.random().uniform() - 0.5) * amplitude; };
        return {point.genes + (encoding_.highest() - encoding_.lowest()) * drawsLike(point.genes, step)};
    }

    Genome evaluated(Genome genome)
    {
        encoding_.evaluate(genome);
        if (genome.cost < bestSinceMove_.cost) {
            bestSinceMove_ = genome;
        }
        return genome;
    }

    Genome oppositeOf(const Genome& site)
    {
        return evaluated({encoding_.lowest() + encoding_.highest() - site.genes});
    }

    void createSites()
    {
        sites_.clear();
        for (int site = 0; site < ants_ * sitesEach_; ++site) {
            sites_.push_back(evaluated(near(nest_, amplitudeOf(site))));
        }
        failures_.assign(sites_.size(), 0);
        if (!withOpposites_) {
            return;
        }
        std::vector<Genome> opposites(sites_.size());
        std::ranges::transform(sites_, opposites.begin(),
                               [&](const Genome& site) { return oppositeOf(site); });
        std::ranges::stable_sort(opposites, {}, &Genome::cost);
        // The better half of all is kept, and the sites among it stay with their ants.
        for (Genome& opposite : opposites) {
            Genome& worst = *std::ranges::max_element(sites_, {}, &Genome::cost);
            if (opposite.cost < worst.cost) {
                worst = std::move(opposite);
            }
        }
    }

    bool explore(int site)
    {
        Genome point = near(sites_[site], amplitudeOf(site) / 10);
        if (encoding_.isGuided() && search_.random().uniform() < 0.25) {
            toggleCentre(point);
        }
        point = evaluated(std::move(point));
        if (point.cost < sites_[site].cost) {
            sites_[site] = std::move(point);
            failures_[site] = 0;
            return true;
        }
        if (++failures_[site] >= patience_) {
            if (SearchRecording* recording = search_.recording()) {
                recording->addHighlight("abandoned site",
                                        {Highlight::Kind::Abandoned, centresOf(sites_[site])});
            }
            const Genome fresh = evaluated(near(nest_, amplitudeOf(site)));
            sites_[site] =
                withOpposites_ ? std::ranges::min(fresh, oppositeOf(fresh), {}, &Genome::cost) : fresh;
            failures_[site] = 0;
        }
        return false;
    }

    void toggleCentre(Genome& point)
    {
        Random& random = search_.random();
        const bool switchOn = random.uniform() < 0.5;
        std::vector<int> slots;
        for (int slot = 0; slot < search_.maxK(); ++slot) {
            if ((point.thresholds()[slot] < 0.5F) == switchOn) {
                slots.push_back(slot);
            }
        }
        if (std::ssize(slots) <= (switchOn ? 0 : search_.k())) {
            return;
        }
        const int slot = slots[random.below(static_cast<int>(slots.size()))];
        point.thresholds()[slot] = static_cast<float>((switchOn ? 0.5 : 0) + 0.5 * random.uniform());
        if (switchOn) {
            point.genes.row(slot).head(search_.points().dimensions()) = search_.randomRows(1);
        }
    }

    Search& search_;
    Encoding encoding_;
    bool withOpposites_;
    int ants_;
    int sitesEach_;
    int explorations_;
    int patience_;
    Genome nest_;
    Genome bestSinceMove_;
    std::vector<Genome> sites_; ///< Ant after ant.
    std::vector<int> failures_;
};

Source sourceOfApi(bool withOpposites)
{
    Source source{{"Monmarché, Venturini and Slimane (2000). On how Pachycondyla apicalis ants suggest a new "
                   "search algorithm. Future Generation Computer Systems 16, 937-946."},
                  {"With guided=on, a quarter of the explorations also switch one centre on or off. A local "
                   "step moves a threshold by 0.05 at most, so without that k sticks."}};
    if (withOpposites) {
        source.references.emplace_back("Farmani and Armano (2015). Clustering analysis using "
                                       "opposition-based API algorithm. Proceedings of IJCCI 2015.");
    }
    return source;
}

} // namespace

Algorithm apiAlgorithm()
{
    return findingK(
        "api", "API", "Ants forage around a moving nest. Finds k by itself.",
        {antCount, siteCount, explorations, patience},
        [](Search& search, const Arguments& arguments) { Foragers(search, arguments, false).run(); },
        sourceOfApi(false));
}

Algorithm obapiAlgorithm()
{
    return findingK(
        "obapi", "OBAPI", "API that also tries the opposite of each site. Finds k by itself.",
        {antCount, siteCount, explorations, patience},
        [](Search& search, const Arguments& arguments) { Foragers(search, arguments, true).run(); },
        sourceOfApi(true));
}

} // namespace swarmseg
