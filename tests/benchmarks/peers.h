#pragma once

#include "core/engine/features/feature_space.h"

#include <vector>

namespace swarmseg::bench {

/// What the peers take as input: a row of floats for each pixel.
std::vector<float> featureMatrix(const Photo& photo, const FeatureSpace& space);

struct PeerResult {
    double milliseconds = 0; ///< Feature matrix in, labels out.
    double mse = 0;
};

/// `faiss::Clustering` with its defaults, then a search for every pixel.
PeerResult runFaiss(const std::vector<float>& matrix, int k, int seed);

/// `cv::kmeans`: k-means++, one attempt, ten iterations or a shift below 1, as in its tutorial.
PeerResult runOpenCv(const std::vector<float>& matrix, int k, int seed);

/// The seconds that make up one "second" of the speed targets: faiss's time for this photo at k = 8.
double yardstickSeconds(const Photo& photo);

} // namespace swarmseg::bench
