#include "core/engine/regions/cues.h"

#include "core/engine/image/opencv_view.h"
#include "core/engine/kernels/color_kernels.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <vector>

namespace swarmseg {
namespace {

// The standard deviations of the blurs, in pixels of the small photo.
constexpr float noiseSigma = 1;
constexpr float coherenceSigma = 3;
constexpr float textureSigma = 4;
constexpr float surroundSigma = 6;

/// Shade changes lightness far more than hue, so a slope in hue counts this many times.
constexpr float hueWeight = 2;
/// Added to divisors, so that the noise of a flat area does not pass for a contour.
constexpr float coherenceFloor = 0.3F;
constexpr float contrastFloor = 0.5F;

/// Texture level 1 begins at this squared slope of lightness, and each next one at a slope this much steeper.
constexpr float firstTextureLevel = 0.16F;
constexpr float textureLevelRatio = 1.5F;
constexpr float flatSquaredSlope = 0.01F;

// Each of these makes its cue about 1 on a plain border.
constexpr float gradientWeight = 0.2F;
constexpr float contrastWeight = 0.7F;
constexpr float textureChangeWeight = 11;
constexpr float coherenceWeight = 2;
/// The most that the gradient adds, so that one stark edge cannot outweigh the other cues.
constexpr float gradientCap = 3;

cv::Mat viewOf(const Field& field)
{
    keepOpenCvOnThisThread();
    return {static_cast<int>(field.rows()), static_cast<int>(field.cols()), CV_32F,
            const_cast<float*>(field.data())};
}

/// Beyond the edge, the last value repeats.
Field blurred(const Field& field, float sigma)
{
    constexpr float sigmasInRadius = 2.5F;
    const int side = 2 * static_cast<int>(std::ceil(sigmasInRadius * sigma)) + 1;
    Field result(field.rows(), field.cols());
    cv::Mat target = viewOf(result);
    cv::GaussianBlur(viewOf(field), target, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
    return result;
}

/// Central differences, but 0 at the edge of the photo and at pixels that do not count.
struct Slopes {
    Field across;
    Field down;

    Slopes(const Field& field, const Field& counted) : across(along(field, 1, 0)), down(along(field, 0, 1))
    {
        across *= counted;
        down *= counted;
    }

    Field squared() const { return across.square() + down.square(); }

    static Field along(const Field& field, int dx, int dy)
    {
        Field result(field.rows(), field.cols());
        cv::Mat target = viewOf(result);
        cv::Sobel(viewOf(field), target, CV_32F, dx, dy, 1, 0.5, 0, cv::BORDER_REFLECT_101);
        return result;
    }
};

/// Near 1 where the slopes around a pixel all run one way, as along a contour; near 0 in texture.
Field coherenceOf(const Slopes& slopes)
{
    const Field difference = blurred(slopes.across.square() - slopes.down.square(), coherenceSigma);
    const Field product = blurred(2 * slopes.across * slopes.down, coherenceSigma);
    return (difference.square() + product.square()) /
           (blurred(slopes.squared(), coherenceSigma) + coherenceFloor).square();
}

Field textureLevelsOf(const Slopes& lightness)
{
    const Field logRatio = (lightness.squared().max(flatSquaredSlope) / firstTextureLevel).log();
    return (logRatio / (2 * std::log(textureLevelRatio)) + 1).max(0).min(Cues::textureLevels - 1);
}

/// Returns 1 for each pixel that counts, and 0 for the others.
Field readLab(const Photo& photo, std::array<Field, 3>& lab)
{
    constexpr float labScale = 2.55F;
    Field counted(photo.height(), photo.width());
    for (Field& channel : lab) {
        channel.resizeLike(counted);
    }
    tbb::parallel_for(0, photo.height(), [&](int y) {
        const std::size_t width = photo.width();
        std::vector<float> row(lab.size() * width);
        convertColors({photo.colors().row(y), width}, ColorSpace::Lab, row.data(), lab.size());
        for (int x = 0; x < photo.width(); ++x) {
            counted(y, x) = photo.counts(x, y) ? 1 : 0;
            for (std::size_t channel = 0; channel < lab.size(); ++channel) {
                lab[channel](y, x) = counted(y, x) * row[x * lab.size() + channel] / labScale;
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
    const Field countedShare = blurred(counted, noiseSigma).max(1e-6F);
    std::array<Field, 3> soft;
    tbb::parallel_for(
        0, 3, [&](int channel) { soft[channel] = blurred(cues.lab[channel], noiseSigma) / countedShare; });
    const Slopes lightness(soft[0], counted);
    Field contrast;
    Field textureChange;
    Field coherence;
    tbb::parallel_invoke(
        [&] {
            const Field hue = Slopes(soft[1], counted).squared() + Slopes(soft[2], counted).squared();
            cues.gradient = (lightness.squared() + hueWeight * hueWeight * hue).sqrt();
            contrast = cues.gradient / (blurred(cues.gradient, surroundSigma) + contrastFloor);
            cues.texture = textureLevelsOf(lightness);
        },
        [&] {
            const Field sharp = cues.lab[0] + (1 - counted) * soft[0];
            const Field energy = (blurred(Slopes(sharp, counted).squared().sqrt(), noiseSigma) + 1).log();
            textureChange = Slopes(blurred(energy, textureSigma), counted).squared().sqrt();
        },
        [&] { coherence = coherenceOf(lightness); });
    cues.border = (gradientWeight * cues.gradient).min(gradientCap) + contrastWeight * contrast +
                  textureChangeWeight * textureChange + coherenceWeight * coherence;
    return cues;
}

} // namespace swarmseg
