#pragma once

#include "core/engine/optimizers/agent.h"

namespace swarmseg {

struct Summary;

enum class Index { CalinskiHarabasz, Cs, DaviesBouldin, Silhouette };

/// Clusters of weighted points, none empty.
struct ClusterStatistics {
    std::vector<int> labels;
    Centres means;
    Eigen::ArrayXd weights;
    double sse = 0;
};

/// Scores partitions with any number of clusters, as a cost: 1/CH, CS, DB or 1 - silhouette.
class ValidityIndex {
public:
    ValidityIndex(Index index, const Summary& summary);

    /// Infinite where the index is undefined.
    double cost(const ClusterStatistics& partition) const;

private:
    double cs(const ClusterStatistics& partition) const;
    double daviesBouldinOf(const ClusterStatistics& partition) const;
    double silhouette(const ClusterStatistics& partition) const;
    void rankDistances();

    Index index_;
    const Summary& summary_;
    Eigen::ArrayXXf columns_; ///< The points, axis after axis.
    Eigen::ArrayXd weights_;
    // For CS, a row for each point: the rank of every point by its distance, and the distances in that order.
    std::vector<std::int16_t> ranks_;
    std::vector<float> rankedDistances_;
};

} // namespace swarmseg
