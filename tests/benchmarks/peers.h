#pragma once

#include "core/engine/methods/settings.h"

#include <vector>

namespace swarmseg::bench {

/// What the peers take as input: a row of floats for each pixel.
struct FeatureMatrix {
    std::vector<float> values;
    int axes = 0;

    int rows() const { return static_cast<int>(values.size() / axes); }
};

FeatureMatrix featureMatrix(const Photo& photo, const FeatureSpace& space);

struct PeerResult {
    double milliseconds = 0; ///< Feature matrix in, labels out.
    double mse = 0;
};

/// The median time and the mean error of five seeds, each run with a summary of its own.
PeerResult runMethod(const Photo& photo, Settings settings);

/// `faiss::Clustering` with its defaults, then a search for every pixel.
PeerResult runFaiss(const FeatureMatrix& matrix, int k, int seed);

/// `cv::kmeans`: k-means++, one attempt, ten iterations or a shift below 1, as in its tutorial.
PeerResult runOpenCv(const FeatureMatrix& matrix, int k, int seed);

/// `cv::grabCut` with five iterations. All but `likely` starts as probable backdrop.
Mask runGrabCut(const Photo& photo, const Mask& likely, const Mask& object, const Mask& backdrop);

/// The seconds that make up one "second" of the speed targets: faiss's time for this photo at k = 8.
double yardstickSeconds(const Photo& photo);

} // namespace swarmseg::bench
