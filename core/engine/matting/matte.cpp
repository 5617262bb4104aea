#include "core/engine/matting/matte.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"
#include "core/engine/matting/soft_edge.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Moved further than this, a border has nothing to do with the photo's edge any more.
constexpr int maxSoftGrowth = 3;

/// Applies a filter that reads `reach` pixels around each, in bands on all cores.
template <typename Filter>
cv::Mat1b filtered(const cv::Mat1b& source, int reach, const Filter& filter)
{
    const int bandHeight = 128 + 8 * reach;
    cv::Mat1b result(source.size());
    tbb::parallel_for(0, source.rows, bandHeight, [&](int top) {
        const cv::Range own(top, std::min(top + bandHeight, source.rows));
        const cv::Range read(std::max(top - reach, 0), std::min(own.end + reach, source.rows));
        cv::Mat1b band = source.rowRange(read).clone();
        filter(band);
        band.rowRange(own - read.start).copyTo(result.rowRange(own));
    });
    return result;
}

cv::Mat1b movedBy(int distance, const cv::Mat1b& alpha)
{
    const int side = 2 * std::abs(distance) + 1;
    const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {side, side});
    return filtered(alpha, std::abs(distance), [&](cv::Mat1b& band) {
        cv::morphologyEx(band, band, distance > 0 ? cv::MORPH_DILATE : cv::MORPH_ERODE, disc);
    });
}

/// Two boxes after each other, which take the same time at any radius.
cv::Mat1b featheredBy(int radius, const cv::Mat1b& alpha)
{
    return filtered(alpha, radius, [&](cv::Mat1b& band) {
        for (const int half : {radius / 2, radius - radius / 2}) {
            cv::blur(band, band, {2 * half + 1, 2 * half + 1}, {-1, -1}, cv::BORDER_REPLICATE);
        }
    });
}

} // namespace

struct Matte::Planes {
    cv::Rect window;
    cv::Mat1b alpha;
    /// None if the cut-out keeps the photo's colours, since backdrop was taken in on purpose.
    std::optional<SoftEdge> edge;
};

Matte::Matte(const Photo& photo, const Mask& mask, const EdgeFinish& finish, const Mask& others,
             const std::stop_token& cancel)
{
    const int margin = SoftEdge::reachOn(photo) + std::max(finish.grow, 0) + finish.feather;
    auto planes = std::make_unique<Planes>(padded(rectOf(mask.box()), margin) &
                                           cv::Rect(0, 0, photo.width(), photo.height()));
    const Mask counted = countedPixelsOf(photo);
    cv::Mat1b& alpha = planes->alpha;
    if (std::abs(finish.grow) > maxSoftGrowth) {
        alpha = featheredBy(1, pixelsOf(grown(mask, finish.grow, counted), planes->window));
    } else {
        alpha = planes->edge.emplace(photo, mask, counted, planes->window, cancel).alpha;
        alpha = finish.grow != 0 ? movedBy(finish.grow, alpha) : alpha;
    }
    if (finish.grow > 0) {
        planes->edge.reset();
        alpha.setTo(0, pixelsOf(others, planes->window));
    }
    alpha = finish.feather > 0 ? featheredBy(finish.feather, alpha) : alpha;
    const cv::Rect around = cv::boundingRect(alpha) + planes->window.tl();
    box_ = {around.x, around.y, around.width, around.height};
    planes_ = std::move(planes);
}

Matte::~Matte() = default;

std::uint8_t Matte::alphaAt(int x, int y) const
{
    const cv::Rect& window = planes_->window;
    return window.contains({x, y}) ? planes_->alpha(y - window.y, x - window.x) : 0;
}

Color Matte::colorAt(int x, int y, Color seen) const
{
    const std::optional<SoftEdge>& edge = planes_->edge;
    if (!edge) {
        return seen;
    }
    const int coverage = edge->alpha(y - planes_->window.y, x - planes_->window.x);
    return coverage == 255 ? seen : edge->unmixed(seen, x, y, coverage);
}

} // namespace swarmseg
