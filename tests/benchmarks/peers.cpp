#include "tests/benchmarks/peers.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/methods/run.h"
#include "tests/benchmarks/measuring.h"

#include <algorithm>
#include <faiss/Clustering.h>
#include <faiss/IndexFlat.h>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace swarmseg::bench {
namespace {

template <typename Label>
double meanSquaredError(const FeatureMatrix& matrix, const float* centres, const std::vector<Label>& labels)
{
    double sse = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        for (int axis = 0; axis < matrix.axes; ++axis) {
            const double apart = matrix.values[i * matrix.axes + axis] -
                                 centres[static_cast<std::size_t>(labels[i]) * matrix.axes + axis];
            sse += apart * apart;
        }
    }
    return sse / static_cast<double>(labels.size());
}

} // namespace

FeatureMatrix featureMatrix(const Photo& photo, const FeatureSpace& space)
{
    const PixelFeatures features = space.colorFeaturesOf(photo);
    FeatureMatrix matrix{{}, static_cast<int>(features.dimensions())};
    matrix.values.reserve(photo.colors().pixels().size() * matrix.axes);
    for (int y = 0; y < photo.height(); ++y) {
        std::vector<PixelPlace> row(photo.width());
        for (int x = 0; x < photo.width(); ++x) {
            row[x] = {x, y};
        }
        matrix.values.append_range(features.describe(photo, row));
    }
    return matrix;
}

PeerResult runMethod(const Photo& photo, Settings settings)
{
    constexpr int seeds = 5;
    std::vector<double> times;
    double mse = 0;
    for (int& seed = settings.find<Clusters>()->seed = 1; seed <= seeds; ++seed) {
        const PhotoData data(photo.thinned(1));
        const Stopwatch stopwatch;
        mse += segment(data, settings).partition.mse() / seeds;
        times.push_back(stopwatch.milliseconds());
    }
    return {median(times), mse};
}

PeerResult runFaiss(const FeatureMatrix& matrix, int k, int seed)
{
    const int count = matrix.rows();
    std::vector<faiss::Index::idx_t> labels(count);
    std::vector<float> distances(count);

    const Stopwatch stopwatch;
    faiss::Clustering clustering(matrix.axes, k);
    clustering.seed = seed;
    faiss::IndexFlatL2 index(matrix.axes);
    clustering.train(count, matrix.values.data(), index);
    index.search(count, matrix.values.data(), 1, distances.data(), labels.data());
    return {stopwatch.milliseconds(), meanSquaredError(matrix, clustering.centroids.data(), labels)};
}

PeerResult runOpenCv(const FeatureMatrix& matrix, int k, int seed)
{
    const int count = matrix.rows();
    const cv::Mat points = cv::Mat(matrix.values).reshape(1, count);
    std::vector<int> labels(count);
    cv::Mat centres;
    cv::setRNGSeed(seed);

    const Stopwatch stopwatch;
    cv::kmeans(points, k, labels, {cv::TermCriteria::EPS + cv::TermCriteria::COUNT, 10, 1.0}, 1,
               cv::KMEANS_PP_CENTERS, centres);
    return {stopwatch.milliseconds(), meanSquaredError(matrix, centres.ptr<float>(), labels)};
}

Mask runGrabCut(const Photo& photo, const Mask& likely, const Mask& object, const Mask& backdrop)
{
    const cv::Rect frame = rectOf(photo.frame());
    cv::Mat1b labels(frame.size(), cv::GC_PR_BGD);
    labels.setTo(cv::GC_PR_FGD, pixelsOf(likely, frame));
    labels.setTo(cv::GC_FGD, pixelsOf(object, frame));
    labels.setTo(cv::GC_BGD, pixelsOf(backdrop, frame));
    cv::Mat objectModel;
    cv::Mat backdropModel;
    cv::grabCut(asMat(photo.colors()), labels, {}, backdropModel, objectModel, 5, cv::GC_INIT_WITH_MASK);
    return maskOf(cv::Mat1b((labels == cv::GC_FGD) | (labels == cv::GC_PR_FGD)));
}

double yardstickSeconds(const Photo& photo)
{
    const FeatureMatrix matrix = featureMatrix(photo, {});
    return std::min(runFaiss(matrix, 8, 1).milliseconds, runFaiss(matrix, 8, 2).milliseconds) / 1000;
}

} // namespace swarmseg::bench
