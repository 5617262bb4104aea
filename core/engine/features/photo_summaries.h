#pragma once

#include "core/engine/features/feature_space.h"
#include "core/engine/features/summary_size.h"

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
    std::shared_ptr<const Summary> cached(const Features& features, int samples, int cells,
                                          bool everyColor) const;

    std::shared_ptr<const Photo> photo_;
    mutable std::mutex mutex_;
    mutable FeatureSpace space_; ///< Only the last one's summaries are kept.
    mutable std::map<std::tuple<int, int, bool>, std::shared_ptr<const Summary>> summaries_;
};

} // namespace swarmseg
