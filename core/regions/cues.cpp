#include "core/regions/cues.h"

#include "core/kernels/pixel_features.h"

#include <cmath>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

/// A Gaussian. Beyond the edge, the last value repeats.
Field blurred(const Field& field, float sigma)
{
    const auto radius = static_cast<Eigen::Index>(std::ceil(2.5F * sigma));
    Eigen::ArrayXf taps =
        (Eigen::ArrayXf::LinSpaced(radius + 1, 0, static_cast<float>(radius)) / sigma).square();
    taps = (-taps / 2).exp();
    taps /= 2 * taps.sum() - taps[0];

    const Eigen::Index width = field.cols();
    Field result(field.rows(), width);
    Field padded(1, width + 2 * radius);
    const auto shifted = [&](Eigen::Index by) { return padded.row(0).segment(radius + by, width); };
    for (Eigen::Index y = 0; y < field.rows(); ++y) {
        shifted(0) = taps[0] * field.row(y);
        for (Eigen::Index i = 1; i <= radius; ++i) {
            shifted(0) += taps[i] * (field.row(std::max<Eigen::Index>(y - i, 0)) +
                                     field.row(std::min(y + i, field.rows() - 1)));
        }
        padded.leftCols(radius) = padded(0, radius);
        padded.rightCols(radius) = padded(0, radius + width - 1);
        result.row(y) = taps[0] * shifted(0);
        for (Eigen::Index i = 1; i <= radius; ++i) {
            result.row(y) += taps[i] * (shifted(-i) + shifted(i));
        }
    }
    return result;
}

/// Central differences, but 0 at the edge of the photo and where `counted` is.
struct Slopes {
    Field across;
    Field down;

    Slopes(const Field& field, const Field& counted)
        : across(Field::Zero(field.rows(), field.cols())), down(across)
    {
        if (const Eigen::Index inner = field.cols() - 2; inner > 0) {
            across.middleCols(1, inner) =
                (field.rightCols(inner) - field.leftCols(inner)) / 2 * counted.middleCols(1, inner);
        }
        if (const Eigen::Index inner = field.rows() - 2; inner > 0) {
            down.middleRows(1, inner) =
                (field.bottomRows(inner) - field.topRows(inner)) / 2 * counted.middleRows(1, inner);
        }
    }

    Field squared() const { return across.square() + down.square(); }
};

/// Near 1 where the slopes around a pixel all run one way, as along a contour; near 0 in texture.
Field coherenceOf(const Slopes& slopes)
{
    const Field difference = blurred(slopes.across.square() - slopes.down.square(), 3);
    const Field product = blurred(2 * slopes.across * slopes.down, 3);
    return (difference.square() + product.square()) / (blurred(slopes.squared(), 3) + 0.3F).square();
}

/// Returns 1 for each pixel that counts, and 0 for the others.
Field readLab(const Photo& photo, std::array<Field, 3>& lab)
{
    Field counted(photo.height(), photo.width());
    for (Field& channel : lab) {
        channel.resizeLike(counted);
    }
    tbb::parallel_for(0, photo.height(), [&](int y) {
        std::vector<PixelPoint> points(photo.width());
        for (int x = 0; x < photo.width(); ++x) {
            std::ranges::copy(photo.colors().row(y)[x], points[x].begin() + 2);
        }
        convertColors(points, ColorSpace::Lab);
        for (int x = 0; x < photo.width(); ++x) {
            counted(y, x) = photo.counts(x, y) ? 1 : 0;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                lab[channel](y, x) = counted(y, x) * points[x][2 + channel] / 2.55F;
            }
        }
    });
    return counted;
}

} // namespace

Cues cuesOf(const Photo& photo)
{
    Cues cues;
    const Field counted = readLab(photo, cues.lab);
    const Field share = blurred(counted, 1).max(1e-6F);
    std::array<Field, 3> soft;
    tbb::parallel_for(0, 3, [&](int channel) { soft[channel] = blurred(cues.lab[channel], 1) / share; });
    const Slopes lightness(soft[0], counted);

    Field contrast;
    Field textureChange;
    Field coherence;
    tbb::parallel_invoke(
        [&] {
            // Shade changes lightness far more than hue, so hue counts double.
            cues.gradient = (lightness.squared() +
                             4 * (Slopes(soft[1], counted).squared() + Slopes(soft[2], counted).squared()))
                                .sqrt();
            contrast = cues.gradient / (blurred(cues.gradient, 6) + 0.5F);
            cues.texture = ((lightness.squared().max(0.01F) / 0.16F).log() / (2 * std::log(1.5F)) + 1)
                               .max(0)
                               .min(Cues::textureLevels - 1);
        },
        [&] {
            const Field sharp = cues.lab[0] + (1 - counted) * soft[0];
            const Field energy = (blurred(Slopes(sharp, counted).squared().sqrt(), 1) + 1).log();
            textureChange = Slopes(blurred(energy, 4), counted).squared().sqrt();
        },
        [&] { coherence = coherenceOf(lightness); });

    // Each term is about 1 on a plain border.
    cues.border = (0.2F * cues.gradient).min(3) + 0.7F * contrast + 11 * textureChange + 2 * coherence;
    return cues;
}

} // namespace swarmseg
