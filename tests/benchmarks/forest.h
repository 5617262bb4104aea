#pragma once

#include "core/engine/image/paint_layer.h"
#include "core/engine/image/photo.h"

#include <opencv2/ml.hpp>

namespace swarmseg::bench {

/// The kind of model that ilastik uses: OpenCV's forest of 100 trees, on 60 features. They are the blur, the
/// slope and the Hessian's two eigenvalues of each channel, at five scales.
class Forest {
public:
    void addExamples(const Photo& photo, const PaintLayer& paint);
    void train();
    /// The class of every `step`th pixel of every `step`th row.
    cv::Mat1i classify(const Photo& photo, int step) const;

private:
    cv::Mat examples_;
    cv::Mat1i classes_;
    cv::Ptr<cv::ml::RTrees> trees_ = cv::ml::RTrees::create();
};

} // namespace swarmseg::bench
