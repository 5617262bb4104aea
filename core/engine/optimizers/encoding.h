#pragma once

// What the methods that find k have in common (Das, Abraham and Konar 2008; Farmani and Armano 2015).
//
// The papers minimise the CS index, which rewards tiny outlying clusters and so does not find the k that they
// report. That is the paper preset. The default is Calinski-Harabasz, with a least cluster size, starts on
// data rows, and a K-means step in each evaluation.

#include "core/engine/optimizers/algorithm.h"
#include "core/engine/optimizers/search.h"
#include "core/engine/optimizers/validity_index.h"

namespace swarmseg {

/// A row for each possible centre: its coordinates, then a threshold that switches it on from 0.5.
struct Genome {
    Centres genes;
    double cost = std::numeric_limits<double>::infinity();

    auto thresholds() { return genes.col(genes.cols() - 1); }
};

/// An algorithm that finds k, with the common parameters around its `own`, and the common departures.
Algorithm findingK(std::string name, std::string title, std::string description,
                   const std::vector<Parameter>& own, void (*run)(Search&, const Arguments&), Source source);

/// Those that are switched on.
Centres centresOf(const Genome& genome);
/// As `Search::show`.
void showGenomes(const Search& search, std::span<const Genome> genomes);

class Encoding {
public:
    Encoding(Search& search, const Arguments& arguments);

    const Centres& lowest() const { return lowest_; }
    const Centres& highest() const { return highest_; }
    /// Whether the additions of the default preset are on.
    bool isGuided() const { return guided_; }

    Genome randomGenome();

    /// Clamps and repairs the genes, and sets the cost. One evaluation.
    void evaluate(Genome& genome);

    /// The cost of some centres, once those with too few points are dropped. One evaluation.
    double evaluate(const Centres& centres);
    /// The clusters that survived the last evaluation of finite cost.
    const ClusterStatistics& partition() const { return statistics_; }

    /// The positions that are on, after calling `switchOn` for random others until there are enough.
    template <typename IsOn, typename SwitchOn>
    std::vector<int> enoughOf(const IsOn& isOn, const SwitchOn& switchOn)
    {
        std::vector<int> on;
        std::vector<int> off;
        on.reserve(search_.maxK());
        off.reserve(search_.maxK());
        for (int slot = 0; slot < search_.maxK(); ++slot) {
            (isOn(slot) ? on : off).push_back(slot);
        }
        while (std::ssize(on) < search_.k()) {
            std::swap(off[search_.random().below(static_cast<int>(off.size()))], off.back());
            switchOn(on.emplace_back(off.back()));
            off.pop_back();
        }
        return on;
    }

private:
    /// `centres` are those of `proposed` that are switched on.
    double score(const Centres& proposed, Centres centres);

    /// False if too few centres are left.
    bool dropSmallClusters(Centres& centres);

    Search& search_;
    ValidityIndex index_;
    bool guided_;
    double leastWeight_;
    Centres lowest_;
    Centres highest_;
    ClusterStatistics statistics_;
};

} // namespace swarmseg
