#pragma once

#include "core/engine/features/summary_size.h"

#include <cstdint>
#include <memory>

namespace swarmseg {

struct Summary;

/// What a search works on: the pixels of a photo in some feature space, or the rows of a table. Safe to use
/// from several threads.
class PointSource {
public:
    virtual ~PointSource() = default;

    /// How many pixels, or rows, count.
    virtual std::int64_t size() const = 0;
    /// Whether the points mostly form a smooth spread, as a photo's colours do, and not separate clusters.
    virtual bool isContinuum() const = 0;
    /// Has fewer than `k` points only if the data has no more distinct ones.
    virtual std::shared_ptr<const Summary> summary(const SummarySize& size) const = 0;
};

} // namespace swarmseg
