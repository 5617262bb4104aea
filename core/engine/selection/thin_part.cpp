// Pieces are too coarse for something a few pixels wide. But its backdrop lies right beside it, on both
// sides, so each stretch of it can be told from that by colour alone.
#include "core/engine/selection/thin_part.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"

#include <Eigen/LU>
#include <algorithm>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// How many places along the stroke decide whether it is on a thin part.
constexpr int probeCount = 21;
constexpr int maxStretches = 1500;
// In standard deviations of the backdrop: how far a stroke must stand out, and how far the backdrop's own
// pixels may.
constexpr float contrastIfAdjoining = 1.5F;
constexpr float contrastIfAlone = 3;
constexpr float backdropDeviations = 3.5F;

Eigen::Vector3f levelsOf(Color color)
{
    return Eigen::Vector3<std::uint8_t>::Map(color.data()).cast<float>();
}

/// The colours beside one place of the stroke, as a Gaussian.
class Backdrop {
public:
    /// The least usual of them may be another leg, and are left out.
    explicit Backdrop(std::vector<Eigen::Vector3f> colors)
    {
        fitTo(colors);
        std::ranges::sort(colors, {},
                          [this](const Eigen::Vector3f& color) { return (color - mean_).squaredNorm(); });
        fitTo(std::span(colors).first(colors.size() * 3 / 4));
    }

    Eigen::Vector3f offsetOf(Color color) const { return levelsOf(color) - mean_; }
    /// The Mahalanobis distance: how many standard deviations long that offset is.
    float deviationsIn(const Eigen::Vector3f& offset) const
    {
        return std::sqrt(offset.dot(precision_ * offset));
    }

private:
    void fitTo(std::span<const Eigen::Vector3f> colors)
    {
        constexpr float minimumVariance = 6; // Of a level, as in a clear sky.
        const auto columns = Eigen::Matrix3Xf::Map(colors.front().data(), 3, std::ssize(colors));
        mean_ = columns.rowwise().mean();
        const Eigen::Matrix3Xf offsets = columns.colwise() - mean_;
        precision_ = (offsets.lazyProduct(offsets.transpose()) / static_cast<float>(colors.size()) +
                      minimumVariance * Eigen::Matrix3f::Identity())
                         .inverse();
    }

    Eigen::Vector3f mean_;
    Eigen::Matrix3f precision_;
};

/// One place of the stroke.
struct Stretch {
    Backdrop backdrop;
    Eigen::Vector3f offset; ///< Of the stroke's own colour there.
};

class StrokeSides {
public:
    /// The backdrop begins `reach` pixels from the stroke.
    StrokeSides(const Photo& photo, const Mask& stroke, const Mask& ignored, int reach)
        : photo_(photo),
          stroke_(stroke),
          ignored_(ignored),
          reach_(reach),
          halfWidth_(static_cast<int>(stroke.size() / perimeterOf(stroke)))
    {
    }

    /// None if too little backdrop shows there.
    std::optional<Stretch> stretchAt(cv::Point place) const
    {
        const std::vector<Eigen::Vector3f> beside = colorsBeside(place);
        if (beside.size() < directions / 2) {
            return std::nullopt;
        }
        ColorMixer own;
        const Mask near = stroke_ & maskOf(padded({place, cv::Size(1, 1)}, halfWidth_ + 1));
        near.forEachPixel([&](int x, int y) { own.add(photo_.colors().row(y)[x]); });
        const Backdrop backdrop(beside);
        return Stretch{backdrop, backdrop.offsetOf(own.mean())};
    }

    /// The pixels near that place which are unlike its backdrop.
    Mask pixelsAt(cv::Point place, const Stretch& stretch) const
    {
        const int radius = halfWidth_ + reach_;
        const cv::Rect window = padded({place, cv::Size(1, 1)}, radius) & rectOf(photo_.frame());
        // Half the way to the stroke's colour, but clear of the backdrop's own variation.
        const Backdrop& backdrop = stretch.backdrop;
        const float threshold = std::max(backdrop.deviationsIn(stretch.offset) / 2, backdropDeviations);
        cv::Mat1f deviations(window.size());
        for (int y = window.y; y < window.br().y; ++y) {
            std::ranges::transform(std::span(photo_.colors().row(y) + window.x, window.width),
                                   deviations[y - window.y], [&](Color color) {
                                       return std::min(backdrop.deviationsIn(backdrop.offsetOf(color)),
                                                       2 * threshold);
                                   });
        }
        cv::GaussianBlur(deviations, deviations, {3, 3}, 0);
        return maskOf(cv::Mat1b(deviations > threshold), window.tl()) &
               dilated(Mask(Box{place.x, place.y, 1, 1}), radius);
    }

private:
    static constexpr std::size_t directions = 24;

    std::vector<Eigen::Vector3f> colorsBeside(cv::Point place) const
    {
        const auto reach = static_cast<float>(reach_);
        std::vector<Eigen::Vector3f> colors;
        for (const double reaches : {1.3, 1.8}) {
            for (std::size_t direction = 0; direction < directions; ++direction) {
                const double angle = 2 * std::numbers::pi * static_cast<double>(direction) / directions;
                const cv::Point at = cv::Point2d(place) + cv::Point2d(std::cos(angle), std::sin(angle)) *
                                                              (halfWidth_ + reaches * reach_);
                if (rectOf(photo_.frame()).contains(at) && photo_.counts(at.x, at.y) &&
                    !ignored_.contains(at.x, at.y) && distanceTo(stroke_, at.x, at.y, reach) >= reach) {
                    colors.push_back(levelsOf(photo_.colors().row(at.y)[at.x]));
                }
            }
        }
        return colors;
    }

    const Photo& photo_;
    const Mask& stroke_;
    const Mask& ignored_;
    int reach_;
    int halfWidth_;
};

/// By how many standard deviations the stroke usually differs from its backdrop. Only what it differs by all
/// along counts, so the ups and downs of a texture cancel.
float contrastOf(const StrokeSides& sides, const std::vector<cv::Point>& probes)
{
    std::vector<Stretch> stretches;
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    for (const cv::Point place : probes) {
        if (const auto stretch = sides.stretchAt(place)) {
            sum += stretches.emplace_back(*stretch).offset;
        }
    }
    std::vector<float> contrasts(probes.size());
    std::ranges::transform(stretches, contrasts.begin(), [&](const Stretch& stretch) {
        const Eigen::Vector3f usual = sum / static_cast<float>(stretches.size());
        return std::min(stretch.backdrop.deviationsIn(usual), stretch.backdrop.deviationsIn(stretch.offset));
    });
    std::ranges::sort(contrasts);
    return contrasts[contrasts.size() / 2];
}

/// That with the most contrast; 0 if none has more than `minContrast`.
int reachFor(const Photo& photo, const Mask& stroke, const Mask& ignored, int maxReach, float minContrast)
{
    const std::vector<cv::Point> probes = pointsAmong(stroke, probeCount);
    int best = 0;
    for (int reach = 3; reach <= maxReach; reach = (3 * reach + 1) / 2) {
        if (const float contrast = contrastOf(StrokeSides(photo, stroke, ignored, reach), probes);
            contrast > minContrast) {
            best = reach;
            minContrast = contrast;
        }
    }
    return best;
}

} // namespace

std::optional<Mask> thinPartAlong(const Photo& photo, const Mask& stroke, const Mask& ignored, int maxReach)
{
    // A thin part mostly hangs on what has been selected already.
    const bool adjoins = !(dilated(stroke, maxReach) & ignored).empty();
    const int reach =
        reachFor(photo, stroke, ignored, maxReach, adjoins ? contrastIfAdjoining : contrastIfAlone);
    const std::int64_t length = perimeterOf(stroke) / 2;
    // A dab is a click, which may well be on a speck within a larger thing.
    if (reach == 0 || length < std::int64_t{2} * reach + 4 * stroke.size() / length) {
        return std::nullopt;
    }
    const StrokeSides sides(photo, stroke, ignored, reach);
    const std::vector<cv::Point> places =
        pointsAmong(stroke, static_cast<int>(std::min<std::int64_t>(3 * length / reach, maxStretches)));
    std::vector<Mask> parts(places.size());
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t index) {
        if (const auto stretch = sides.stretchAt(places[index])) {
            parts[index] = sides.pixelsAt(places[index], *stretch);
        }
    });
    for (std::size_t step = 1; step < parts.size(); step *= 2) { // In pairs, so that most unions are small.
        for (std::size_t index = 0; index + step < parts.size(); index += 2 * step) {
            parts[index] = parts[index] | parts[index + step];
        }
    }
    return Components((parts.front() | stroke) - ignored).touching(stroke);
}

} // namespace swarmseg
