#include "tests/benchmarks/forest.h"

#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg::bench {
namespace {

constexpr int forestScales = 5;
constexpr int forestFeatures = 3 * forestScales * 4;

/// One channel for each.
cv::Mat forestFeaturesOf(const Photo& photo)
{
    std::vector<cv::Mat> planes(forestFeatures);
    tbb::parallel_for(0, 3 * forestScales, [&](std::size_t index) {
        cv::Mat blurred;
        cv::extractChannel(asMat(photo.colors()), blurred, static_cast<int>(index % 3));
        blurred.convertTo(blurred, CV_32F);
        cv::GaussianBlur(blurred, blurred, {}, 1U << (index / 3));
        const auto derivative = [&](int across, int down) {
            cv::Mat slope;
            cv::Sobel(blurred, slope, CV_32F, across, down);
            return slope;
        };
        const cv::Mat xx = derivative(2, 0);
        const cv::Mat yy = derivative(0, 2);
        cv::Mat root;
        cv::magnitude((xx - yy) / 2, derivative(1, 1), root);
        planes[4 * index] = blurred;
        cv::magnitude(derivative(1, 0), derivative(0, 1), planes[4 * index + 1]);
        planes[4 * index + 2] = (xx + yy) / 2 + root;
        planes[4 * index + 3] = (xx + yy) / 2 - root;
    });
    cv::Mat features;
    cv::merge(planes, features);
    return features;
}

cv::Mat featuresAt(const cv::Mat& features, int x, int y)
{
    return features(cv::Rect(x, y, 1, 1)).reshape(1, 1);
}

} // namespace

void Forest::addExamples(const Photo& photo, const PaintLayer& paint)
{
    const cv::Mat features = forestFeaturesOf(photo);
    for (int y = 0; y < paint.height(); ++y) {
        for (const PaintLayer::Span& span : paint.row(y)) {
            for (int x = span.begin; x < span.end; ++x) {
                examples_.push_back(featuresAt(features, x, y));
                classes_.push_back(int{span.id});
            }
        }
    }
}

void Forest::train()
{
    trees_->setMaxDepth(25); // The most that it allows.
    trees_->setMinSampleCount(2);
    trees_->setTermCriteria({cv::TermCriteria::COUNT, 100, 0});
    trees_->train(examples_, cv::ml::ROW_SAMPLE, classes_);
}

cv::Mat1i Forest::classify(const Photo& photo, int step) const
{
    const cv::Mat features = forestFeaturesOf(photo);
    cv::Mat1i classes((photo.height() - 1) / step + 1, (photo.width() - 1) / step + 1);
    tbb::parallel_for(0, classes.rows, [&](int row) {
        for (int column = 0; column < classes.cols; ++column) {
            classes(row, column) =
                static_cast<int>(trees_->predict(featuresAt(features, column * step, row * step)));
        }
    });
    return classes;
}

} // namespace swarmseg::bench
