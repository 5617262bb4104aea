#pragma once

#include "core/engine/methods/choose_k.h"
#include "core/engine/methods/clustering.h"
#include "core/engine/methods/clusters.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace swarmseg {

/// What a search found: all that it takes to label the data again without searching.
struct SearchResult {
    Clusters settings;
    Clustering clustering;
    /// If k was chosen by a sweep; `clustering` is then the search at that k.
    std::optional<KChoice> choice = std::nullopt;

    /// Whether it can stand in for a search with `wanted` among points of that many dimensions.
    bool answers(const Clusters& wanted, std::size_t dimensions) const;
    double milliseconds() const;
    /// Its settings, at the k that the sweep chose if there was one.
    Clusters decidedSettings() const;
    /// Settings that give this result again, even if the user stopped the search.
    Clusters repeatableSettings() const;
};

/// What a search with one k works on.
std::shared_ptr<const Summary> summaryFor(const PointSource& points, const Clusters& settings);

/// Adds the pinned centres to those that a search found.
using AddPins = std::function<void(const Summary& summary, std::vector<float>& centres)>;

/// The sweep of k if there is one, the search and the polish.
std::shared_ptr<const SearchResult> searchFor(const PointSource& points, const Clusters& settings,
                                              const RunControl& control, const AddPins& addPins = {});

} // namespace swarmseg
