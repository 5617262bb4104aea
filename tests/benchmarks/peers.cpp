#include "tests/benchmarks/peers.h"

#include "core/base/stopwatch.h"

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
        for (std::size_t axis = 0; axis < pixelDimensions; ++axis) {
            const double apart =
                matrix[i * pixelDimensions + axis] - centres[labels[i] * pixelDimensions + axis];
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
    matrix.reserve(photo.colors().pixels().size() * pixelDimensions);
    for (int y = 0; y < photo.height(); ++y) {
        for (int x = 0; x < photo.width(); ++x) {
            const Color color = photo.colors().row(y)[x];
            matrix.insert(matrix.end(), {features.position(x), features.position(y)});
            matrix.insert(matrix.end(), color.begin(), color.end());
        }
    }
    return matrix;
}

PeerResult runFaiss(const std::vector<float>& matrix, int k, int seed)
{
    const auto count = static_cast<faiss::Index::idx_t>(matrix.size() / pixelDimensions);
    std::vector<faiss::Index::idx_t> labels(count);
    std::vector<float> distances(count);

    const Stopwatch stopwatch;
    faiss::Clustering clustering(pixelDimensions, k);
    clustering.seed = seed;
    faiss::IndexFlatL2 index(pixelDimensions);
    clustering.train(count, matrix.data(), index);
    index.search(count, matrix.data(), 1, distances.data(), labels.data());
    return {stopwatch.milliseconds(), meanSquaredError(matrix, clustering.centroids.data(), labels)};
}

PeerResult runOpenCv(const std::vector<float>& matrix, int k, int seed)
{
    const int count = static_cast<int>(matrix.size() / pixelDimensions);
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
