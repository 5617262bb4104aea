#pragma once

#include "core/engine/methods/search_result.h"
#include "core/engine/methods/settings.h"
#include "core/engine/partition/partition.h"
#include "core/engine/partition/photo_data.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

struct Confidence;
struct FoundObjects;

/// What a method knows of its result beyond the partition. Later steps ask this for what they need, and never
/// which method made the run.
class Findings {
public:
    virtual ~Findings() = default;

    /// Null if nothing was searched for.
    virtual std::shared_ptr<const SearchResult> search() const { return nullptr; }
    /// Null unless the user selected them. Such a run has no centres, and so no distances.
    virtual const FoundObjects* objects() const { return nullptr; }
    /// Null unless a model gave the labels. Such a run has no centres either.
    virtual std::shared_ptr<const Confidence> confidence() const { return nullptr; }
    /// What the centres were found in. So are the distances measured, but those in regions are of colour.
    virtual FeatureSpace features() const = 0;
    /// A method that does the same to any photo, without position and without a search. If its runs have no
    /// regions, their first parts stand for the parts of this run, in the same order.
    virtual Method frozen() const = 0;
    /// The labels that other settings would give, if they can be had without touching a pixel. Their
    /// distances are not measured.
    virtual std::optional<Partition> glimpse(const Settings& /*wanted*/) const { return std::nullopt; }
};

/// One finished run of one method.
struct Run {
    Settings settings = {};
    Partition partition = {};
    std::shared_ptr<const Findings> findings = nullptr;
    /// A sentence for the user, if the result is not what they would expect.
    std::string notice = {};
    double labelMilliseconds = 0;

    /// Null if nothing was searched for.
    const SearchResult* search() const { return findings->search().get(); }
    const FoundObjects* objects() const { return findings->objects(); }
    /// Empty if nothing was searched for.
    const Trace& trace() const;
    /// Without the summary and the pieces, which runs share.
    double ownMilliseconds() const;
    /// Settings that give this result again, even if the user stopped the search.
    Settings repeatableSettings() const;
};

/// Work on the same pixels that is done already. A method takes from it what still holds.
struct EarlierWork {
    std::shared_ptr<const SearchResult> search = nullptr;
    std::shared_ptr<const Findings> findings = nullptr;
};

/// What a method is given. The two differ only in which pixels count, and some must count in each.
struct PhotoTask {
    const PhotoData& searched;
    const PhotoData& labelled;
    Cleanup cleanup = {};
    RunControl control = {};
    EarlierWork earlier = {};
};

/// What a method that has centres hands to the step that labels by them.
struct FoundCentres {
    FeatureSpace features;
    std::vector<float> values; ///< One centre after another.
    std::shared_ptr<const SearchResult> search = nullptr;
    std::string notice = {};
};

/// The one that was made with the search of those settings; null if there is none.
std::shared_ptr<const SearchResult> searchAmong(std::span<const std::shared_ptr<const SearchResult>> searches,
                                                const Settings& settings);

Run segment(const Method& method, const PhotoTask& task);
/// Searches and labels the same pixels.
Run segment(const PhotoData& photo, const Settings& settings, const RunControl& control = {});

} // namespace swarmseg
