#pragma once

#include "core/engine/features/feature_space.h"
#include "core/engine/features/summary_size.h"

#include <functional>
#include <map>
#include <memory>
#include <mutex>

namespace swarmseg {

struct Summary;

/// A photo with its summaries, each built when first needed and then shared by every k, seed and algorithm.
/// Safe to use from several threads.
class PhotoSummaries {
public:
    explicit PhotoSummaries(std::shared_ptr<const Photo> photo) : photo_(std::move(photo)) {}

    /// Has fewer than `k` points only if the photo has no more distinct ones. Some pixel must count.
    /// `features` are those of `space`.
    std::shared_ptr<const Summary> summary(const FeatureSpace& space, const Features& features,
                                           const SummarySize& size) const;

private:
    /// The samples, the cells, and whether every colour was looked for.
    using Kind = std::tuple<int, int, bool>;

    std::shared_ptr<const Summary> cached(const Kind& kind, const std::function<Summary()>& make) const;

    std::shared_ptr<const Photo> photo_;
    mutable std::mutex mutex_;
    mutable FeatureSpace space_; ///< Only the last one's summaries are kept.
    mutable std::map<Kind, std::shared_ptr<const Summary>> summaries_;
};

} // namespace swarmseg
