// The backdrop is a quadratic surface in each band, which follows vignetting and light from one side. It is
// fitted to the pixels that are like those along the photo's frame, so objects may cover most of the rest.
#include "core/engine/counting/contrast.h"

#include "core/engine/base/errors.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"

#include <Eigen/Cholesky>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// The clustered bands of a photo, or else its colours, in levels that are not clipped.
class BandLevels {
public:
    explicit BandLevels(const Photo& photo)
        : colors_(photo.colors()),
          mapped_(photo.bands() != nullptr && !photo.bands()->mapping.clustersPicture ? photo.bands()
                                                                                      : nullptr)
    {
    }

    int count() const { return mapped_ != nullptr ? static_cast<int>(mapped_->mapping.clustered.size()) : 3; }

    Eigen::RowVectorXf at(PixelPlace point) const
    {
        Eigen::RowVectorXf levels(count());
        for (int index = 0; index < count(); ++index) {
            levels[index] = mapped_ == nullptr
                                ? static_cast<float>(colors_.row(point.y)[point.x][index])
                                : levelOf(mapped_->bands->at(bandAt(index), point.x, point.y), index);
        }
        return levels;
    }

    /// Adds the weighted sum of the levels to each of `sums`.
    void addRow(int y, const Eigen::VectorXf& weights, std::span<float> sums) const
    {
        if (mapped_ == nullptr) {
            // As planes, since a loop over triples takes one pixel at a time.
            std::array<cv::Mat, 3> planes;
            cv::split(asMat(colors_).row(y), planes.data());
            const auto at = [&](int band) {
                return Eigen::Map<Eigen::ArrayX<std::uint8_t>>(planes[band].data, colors_.width())
                    .cast<float>();
            };
            Eigen::Map<Eigen::ArrayXf>(sums.data(), colors_.width()) +=
                weights[0] * at(0) + weights[1] * at(1) + weights[2] * at(2);
            return;
        }
        for (int index = 0; index < count(); ++index) {
            const ValueRange range = mapped_->mapping.ranges.at(bandAt(index));
            const auto add = [&, gain = weights[index] * 255 / range.span()](const auto& plane) {
                const auto* row = plane.row(y);
                for (std::size_t x = 0; x < sums.size(); ++x) {
                    sums[x] += static_cast<float>((row[x] - range.low) * gain);
                }
            };
            std::visit(add, mapped_->bands->planes[bandAt(index)]);
        }
    }

private:
    int bandAt(int index) const { return mapped_->mapping.clustered[index]; }

    float levelOf(double value, int index) const
    {
        const ValueRange range = mapped_->mapping.ranges.at(bandAt(index));
        return std::isfinite(value) ? static_cast<float>((value - range.low) * 255 / range.span()) : 0;
    }

    const Raster<Color>& colors_;
    const MappedBands* mapped_;
};

/// Some of the counted pixels, a row for each.
struct BackdropSample {
    Eigen::MatrixXf terms; ///< 1, x, x², y, xy and y², where x and y run from -1 to 1.
    Eigen::MatrixXf levels;
    Eigen::MatrixXf levelsBeside; ///< Of a pixel close by, which differs by little more than noise.
    std::vector<Eigen::Index> onFrame;
};

float centred(int place, int start, int length)
{
    return static_cast<float>(2 * (place - start) + 1) / static_cast<float>(length) - 1;
}

/// `box` lies around the counted pixels.
BackdropSample sampleForBackdrop(const Photo& photo, const Box& box)
{
    constexpr int maxPoints = 40'000;
    constexpr float frameStart = 0.92F;
    const BandLevels bands(photo);
    const std::vector<PixelPlace> points = samplePlaces(photo, maxPoints);
    const Eigen::MatrixXf unset(points.size(), bands.count());
    BackdropSample sample{Eigen::MatrixXf(points.size(), 6), unset, unset, {}};
    for (Eigen::Index row = 0; row < std::ssize(points); ++row) {
        const float x = centred(points[row].x, box.left, box.width);
        const float y = centred(points[row].y, box.top, box.height);
        sample.terms.row(row) << 1, x, x * x, y, x * y, y * y;
        sample.levels.row(row) = bands.at(points[row]);
        const PixelPlace beside{std::min(points[row].x + 2, photo.width() - 1), points[row].y};
        sample.levelsBeside.row(row) = bands.at(photo.counts(beside.x, beside.y) ? beside : points[row]);
        if (std::max(std::abs(x), std::abs(y)) > frameStart || std::ssize(points) < 1000) {
            sample.onFrame.push_back(row);
        }
    }
    return sample;
}

float quantileOf(Eigen::VectorXf values, double share)
{
    const auto rank = static_cast<Eigen::Index>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), values.begin() + rank, values.end());
    return values[rank];
}

/// The coefficients of the surface that is closest to the `values` of the inliers; a column for each band.
Eigen::MatrixXf surfaceThrough(const Eigen::MatrixXf& values, const Eigen::MatrixXf& terms,
                               const Eigen::ArrayX<bool>& isInlier)
{
    const Eigen::MatrixXf inliers = isInlier.cast<float>().matrix().asDiagonal() * terms;
    // The ridge keeps the surface flat where there is no backdrop to tell.
    Eigen::MatrixXf normal = inliers.transpose() * inliers;
    normal.diagonal().array() += 1e-3F * normal(0, 0);
    return normal.ldlt().solve(inliers.transpose() * values);
}

Eigen::MatrixXf backdropOf(const BackdropSample& sample)
{
    Eigen::MatrixXf surface = Eigen::MatrixXf::Zero(sample.terms.cols(), sample.levels.cols());
    for (Eigen::Index band = 0; band < surface.cols(); ++band) {
        surface(0, band) = quantileOf(sample.levels(sample.onFrame, band), 0.5);
    }
    constexpr int rounds = 4;
    constexpr float inlierSpread = 3; // In median deviations: two standard deviations.
    for (int round = 0; round < rounds; ++round) {
        const Eigen::MatrixXf rest = sample.levels - sample.terms * surface;
        const Eigen::VectorXf distances = rest.rowwise().norm();
        const float limit = inlierSpread * quantileOf(distances(sample.onFrame), 0.5);
        surface += surfaceThrough(rest, sample.terms, distances.array() <= limit);
    }
    return surface;
}

/// The weight of each band in the contrast. Their absolute values add up to 1.
Eigen::VectorXf directionOf(const Eigen::MatrixXf& rest, float backdropLevel, ObjectRules::Shade shade)
{
    const Eigen::ArrayXf lightness = rest.rowwise().sum();
    Eigen::ArrayXf weights = rest.rowwise().norm();
    if (shade != ObjectRules::Shade::Either) {
        weights *= ((lightness > 0) == (shade == ObjectRules::Shade::Light)).cast<float>();
    }
    Eigen::VectorXf direction = rest.transpose() * weights.square().matrix();
    if (direction.lpNorm<1>() < 1) { // The sample has missed all objects.
        direction.fill(shade == ObjectRules::Shade::Dark ||
                               (shade == ObjectRules::Shade::Either && backdropLevel > 128)
                           ? -1
                           : 1);
    }
    return direction / direction.lpNorm<1>();
}

/// Otsu's, on square roots, so that bright objects do not lift it above the dim ones.
/// The root is steep near 0, and would stretch the noise into a class of its own unless it began below that.
float otsuThresholdOf(const Eigen::VectorXf& contrast, float noise)
{
    const float top = std::max(quantileOf(contrast, 0.999), noise) + noise;
    Eigen::ArrayX<std::uint8_t> roots =
        (((contrast.array() + noise) / top).max(0).min(1).sqrt() * 255).cast<std::uint8_t>();
    const cv::Mat1b values(1, static_cast<int>(roots.size()), roots.data());
    cv::Mat1b isAbove;
    cv::threshold(values, isAbove, 0, 255, cv::THRESH_OTSU);
    // Where no value lies between the two classes, Otsu's rule would hug the lower.
    const double root = std::midpoint(cv::mean(values, ~isAbove)[0], cv::mean(values, isAbove)[0]) / 255;
    return std::max(noise, top * static_cast<float>(root * root) - noise);
}

/// What noise reaches after the blur, from the `steps` between close pixels in the half that has least
/// contrast.
float noiseOf(const Eigen::VectorXf& contrast, const Eigen::VectorXf& steps)
{
    const float median = quantileOf(contrast, 0.5);
    std::vector<Eigen::Index> onBackdrop;
    for (Eigen::Index row = 0; row < contrast.size(); ++row) {
        if (contrast[row] <= median + 1e-2F) {
            onBackdrop.push_back(row);
        }
    }
    constexpr float leastNoise = 1.5; // Rounding to whole levels.
    const float fine = 2 * quantileOf(steps(onBackdrop).cwiseAbs(), 0.6);
    // Coarse grain makes small steps, but it reaches as far below the backdrop as above.
    const float coarse = 2 * (quantileOf(contrast, 0.16) - quantileOf(contrast, 0.002));
    return std::max(leastNoise, std::clamp(coarse, fine, 2.5F * fine));
}

Raster<std::uint16_t> contrastValuesOf(const Photo& photo, const Box& box, const Eigen::VectorXf& direction,
                                       const Eigen::VectorXf& surface, const std::stop_token& cancel)
{
    constexpr int bandHeight = 32;
    constexpr double sigma = 0.7;
    const BandLevels bands(photo);
    Eigen::ArrayXf xs(photo.width());
    for (int x = 0; x < photo.width(); ++x) {
        xs[x] = centred(x, box.left, box.width);
    }
    Raster<std::uint16_t> values(photo.width(), photo.height());
    tbb::parallel_for(tbb::blocked_range(0, photo.height(), bandHeight), [&](const auto& range) {
        cv::Mat1f rows;
        cv::Mat1f blurred;
        for (int top = range.begin(); top < range.end(); top += bandHeight) {
            throwIfCancelled(cancel);
            const int height = std::min(bandHeight, range.end() - top);
            rows.create(height + 2, photo.width());
            for (int row = 0; row < rows.rows; ++row) {
                const int y = std::clamp(top + row - 1, 0, photo.height() - 1);
                const float down = centred(y, box.top, box.height);
                Eigen::Map<Eigen::ArrayXf> line(rows[row], rows.cols);
                line = -(surface[0] + down * (surface[3] + down * surface[5])) -
                       xs * (surface[1] + down * surface[4] + xs * surface[2]);
                bands.addRow(y, direction, std::span(rows[row], rows.cols));
                for (int x = 0; !photo.coverage().empty() && x < photo.width(); ++x) {
                    line[x] = photo.counts(x, y) && std::isfinite(line[x]) ? line[x] : 0;
                }
            }
            cv::GaussianBlur(rows, blurred, {3, 3}, sigma);
            blurred.rowRange(1, height + 1)
                .convertTo(asMat(values).rowRange(top, top + height), CV_16U, Contrast::stepsPerLevel);
        }
    });
    return values;
}

} // namespace

Contrast contrastOf(const Photo& photo, ObjectRules::Shade shade, const std::stop_token& cancel)
{
    keepOpenCvOnThisThread();
    const Box box = countedPixelsOf(photo).box();
    BackdropSample sample = sampleForBackdrop(photo, box);
    if (sample.onFrame.empty()) {
        sample.onFrame = {0};
    }
    const Eigen::MatrixXf surface = backdropOf(sample);
    const Eigen::MatrixXf rest = sample.levels - sample.terms * surface;
    const Eigen::VectorXf direction = directionOf(rest, surface.row(0).mean(), shade);
    Eigen::VectorXf contrast = rest * direction;

    const float noise = noiseOf(contrast, (sample.levels - sample.levelsBeside) * direction);

    // In a crowd, dim objects have lifted the surface. Now that it is known which way they differ, they can
    // go.
    Eigen::VectorXf backdrop = surface * direction;
    for (int round = 0; round < 2; ++round) {
        const float level = otsuThresholdOf(contrast, noise);
        const Eigen::VectorXf change =
            surfaceThrough(contrast, sample.terms, contrast.array() < level && contrast.array() > -3 * level);
        backdrop += change;
        contrast -= sample.terms * change;
    }
    const float threshold = otsuThresholdOf(contrast, noise);
    return {contrastValuesOf(photo, box, direction, backdrop, cancel), Contrast::stepsPerLevel * threshold,
            Contrast::stepsPerLevel * noise};
}

} // namespace swarmseg
