#include "tests/benchmarks/peers.h"

#include "core/engine/base/stopwatch.h"

#include <algorithm>
#include <faiss/Clustering.h>
#include <faiss/IndexFlat.h>
#include <opencv2/core.hpp>

namespace swarmseg::bench {
namespace {

template <typename Label>
double meanSquaredError(const std::vector<float>& matrix, const float* centres,
                        const std::vector<Label>& labels)
{
    double sse = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        for (std::size_t axis = 0; axis < PixelFeatures::axes; ++axis) {
            const double apart =
                matrix[i * PixelFeatures::axes + axis] - centres[labels[i] * PixelFeatures::axes + axis];
            sse += apart * apart;
        }
    }
    return sse / static_cast<double>(labels.size());
}

} // namespace

std::vector<float> featureMatrix(const Photo& photo, const FeatureSpace& space)
{
    const PixelFeatures features = space.featuresOf(photo);
    std::vector<float> matrix;
    matrix.reserve(photo.colors().pixels().size() * PixelFeatures::axes);
    for (int y = 0; y < photo.height(); ++y) {
        std::vector<PixelPlace> row(photo.width());
        for (int x = 0; x < photo.width(); ++x) {
            row[x] = {x, y};
        }
        std::ranges::copy(features.describe(photo, row), std::back_inserter(matrix));
    }
    return matrix;
}

PeerResult runFaiss(const std::vector<float>& matrix, int k, int seed)
{
    const auto count = static_cast<faiss::Index::idx_t>(matrix.size() / PixelFeatures::axes);
    std::vector<faiss::Index::idx_t> labels(count);
    std::vector<float> distances(count);

    const Stopwatch stopwatch;
    faiss::Clustering clustering(PixelFeatures::axes, k);
    clustering.seed = seed;
    faiss::IndexFlatL2 index(PixelFeatures::axes);
    clustering.train(count, matrix.data(), index);
    index.search(count, matrix.data(), 1, distances.data(), labels.data());
    return {stopwatch.milliseconds(), meanSquaredError(matrix, clustering.centroids.data(), labels)};
}

PeerResult runOpenCv(const std::vector<float>& matrix, int k, int seed)
{
    const int count = static_cast<int>(matrix.size() / PixelFeatures::axes);
    const cv::Mat points = cv::Mat(matrix).reshape(1, count);
    std::vector<int> labels(count);
    cv::Mat centres;
    cv::setRNGSeed(seed);

    const Stopwatch stopwatch;
    cv::kmeans(points, k, labels, {cv::TermCriteria::EPS + cv::TermCriteria::COUNT, 10, 1.0}, 1,
               cv::KMEANS_PP_CENTERS, centres);
    return {stopwatch.milliseconds(), meanSquaredError(matrix, centres.ptr<float>(), labels)};
}

double yardstickSeconds(const Photo& photo)
{
    const std::vector<float> matrix = featureMatrix(photo, {});
    return std::min(runFaiss(matrix, 8, 1).milliseconds, runFaiss(matrix, 8, 2).milliseconds) / 1000;
}

} // namespace swarmseg::bench
