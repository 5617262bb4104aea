#pragma once

#include "core/features/feature_space.h"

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
    std::shared_ptr<const Summary> summary(const FeatureSpace& space, int k) const;

private:
    std::shared_ptr<const Summary> cached(std::size_t level, bool everyColor) const;

    std::shared_ptr<const Photo> photo_;
    mutable std::mutex mutex_;
    mutable FeatureSpace space_; ///< Only the last one's summaries are kept.
    mutable std::map<std::pair<std::size_t, bool>, std::shared_ptr<const Summary>> summaries_;
};

} // namespace swarmseg
