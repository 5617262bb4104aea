#include "core/engine/counting/foreground.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>
#include <ranges>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

/// `mark(rows, above)` makes `above` 255 in the foreground of those rows, and 0 elsewhere.
template <typename Mark>
std::vector<PixelRun> runsByBands(int height, int bandHeight, const std::stop_token& cancel, const Mark& mark)
{
    std::vector<std::vector<PixelRun>> bands((height + bandHeight - 1) / bandHeight);
    tbb::parallel_for(0, height, bandHeight, [&](int top) {
        throwIfCancelled(cancel);
        cv::Mat1b above;
        mark(cv::Range(top, std::min(top + bandHeight, height)), above);
        bands[top / bandHeight] = runsOf(maskOf(above, {0, top}));
    });
    return {std::from_range, bands | std::views::join};
}

/// No larger than it takes to cover the picture from any of its pixels.
cv::Size squareWithin(const cv::Mat& picture, double radius)
{
    const int reach = static_cast<int>(std::lround(radius));
    return {2 * std::clamp(reach, 1, picture.cols) + 1, 2 * std::clamp(reach, 1, picture.rows) + 1};
}

/// How the level at which an object is cut follows from the ground around it.
struct CutRule {
    double groundInCut;       ///< Below 1, so that a large flat object is not taken for ground.
    double groundInLowest;    ///< No cut lies below this share of the ground,
    double thresholdInLowest; ///< plus this share of the photo's threshold.
};

constexpr CutRule onBackdrop{0.9, 0.5, 0.65};
constexpr CutRule onRaisedGround{1, 1.4, 0.55};
constexpr double cutHeight = 0.42; // Of the way from the ground to the peak.

/// A value for each cell of `step` pixels.
cv::Mat1w thresholdsOf(const Contrast& contrast, double radius, Ground kind, int step)
{
    const cv::Mat values = asMat(contrast.values);
    cv::Mat1w cells(values.rows / step, values.cols / step);
    constexpr int bandHeight = 64;
    tbb::parallel_for(0, cells.rows, bandHeight, [&](int top) {
        const cv::Mat band = cells.rowRange(top, std::min(top + bandHeight, cells.rows));
        cv::resize(values({0, top * step, band.cols * step, band.rows * step}), band, band.size(), 0, 0,
                   cv::INTER_AREA);
    });
    const double cellRadius = radius / step;
    const auto squareOf = [&](double reach) {
        return cv::getStructuringElement(cv::MORPH_RECT, squareWithin(cells, reach));
    };
    cv::Mat1w peak;
    cv::Mat1w ground;
    tbb::parallel_invoke(
        [&] {
            cv::dilate(cells, peak, squareOf(0.6 * cellRadius));
            cv::blur(peak, peak, {3, 3});
        },
        [&] { cv::morphologyEx(cells, ground, cv::MORPH_OPEN, squareOf(2 * cellRadius)); });

    const CutRule rule = kind == Ground::Raised ? onRaisedGround : onBackdrop;
    cv::Mat1w thresholds;
    cv::addWeighted(peak, cutHeight, ground, (1 - cutHeight) * rule.groundInCut, 0, thresholds);
    cv::Mat1w lowest;
    ground.convertTo(lowest, CV_16U, rule.groundInLowest,
                     std::max<double>(contrast.noise, rule.thresholdInLowest * contrast.threshold));
    if (kind == Ground::Raised) { // What lies beside it, or is only a bulge of its rim, is not on it.
        lowest.setTo(std::numeric_limits<std::uint16_t>::max(), ground < contrast.threshold / 2);
    }
    return cv::max(thresholds, lowest);
}

} // namespace

std::vector<PixelRun> roughForegroundOf(const Contrast& contrast, const std::stop_token& cancel)
{
    const cv::Mat values = asMat(contrast.values);
    return runsByBands(values.rows, 64, cancel, [&](cv::Range rows, cv::Mat1b& above) {
        cv::compare(values.rowRange(rows), contrast.threshold, above, cv::CMP_GT);
    });
}

std::vector<PixelRun> foregroundOf(const Contrast& contrast, double radius, Ground ground,
                                   const std::stop_token& cancel)
{
    const cv::Mat values = asMat(contrast.values);
    const int step =
        std::clamp(static_cast<int>(std::lround(radius / 3)), 1, std::min(values.rows, values.cols));
    cv::Mat1w thresholds;
    cv::copyMakeBorder(thresholdsOf(contrast, radius, ground, step), thresholds, 1, 2, 0, 1,
                       cv::BORDER_REPLICATE);
    return runsByBands(values.rows, step * (64 / step + 4), cancel, [&](cv::Range rows, cv::Mat1b& above) {
        // With a row of cells above and below, so that the bands meet without a seam.
        cv::Mat1w enlarged;
        cv::resize(thresholds.rowRange(rows.start / step, (rows.end - 1) / step + 3), enlarged, {}, step,
                   step, cv::INTER_LINEAR);
        cv::Mat band = values.rowRange(rows);
        // Large objects can bear more smoothing.
        if (const double reach = std::floor(radius / 14); reach > 0) {
            cv::Mat blurred;
            cv::blur(band, blurred, squareWithin(band, reach)); // It reads the rows around the band too.
            band = blurred;
        }
        cv::compare(band, enlarged({0, step, values.cols, rows.size()}), above, cv::CMP_GT);
    });
}

} // namespace swarmseg
