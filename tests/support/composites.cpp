#include "tests/support/composites.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg::test {

double Composite::errorOf(const Mask& mask) const
{
    return cv::norm(cv::Mat1f(pixelsOf(mask, rectOf(photo.frame()))) / 255, alpha, cv::NORM_L1);
}

double Composite::errorOf(const Matte& matte) const
{
    double sum = 0;
    Mask(photo.frame()).forEachPixel([&](int x, int y) {
        sum += std::abs(matte.alphaAt(x, y) / 255.0 - alpha(y, x));
    });
    return sum;
}

Composite compositeOf(const Photo& object, const Photo& backdrop, const Mask& outline, double blur)
{
    cv::Mat1f alpha;
    cv::GaussianBlur(cv::Mat1f(pixelsOf(outline, rectOf(object.frame()))) / 255, alpha, {}, blur);
    cv::Mat behind;
    cv::resize(asMat(backdrop.colors()), behind, alpha.size());
    Raster<Color> mixed(object.width(), object.height());
    cv::blendLinear(asMat(object.colors()), behind, alpha, cv::Mat1f(1 - alpha), asMat(mixed));
    return {Photo(std::move(mixed)), alpha, maskOf(cv::Mat1b(alpha > 0.5))};
}

} // namespace swarmseg::test
