// A pixel on an edge is a mix, I = alpha F + (1 - alpha) B. With the mean and the covariance of each side's
// colours nearby, its colour gives an estimate of alpha and says how sure that is (Chuang et al. 2001). On
// textured sides that alone is noisy, so it is weighed against the profile of a blurred edge, whose width and
// place are fitted to the same estimates along the border. A pixel that is clearly off the profile, as a hair
// is, goes by its colour alone.
#include "core/engine/matting/soft_edge.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"
#include "core/engine/matting/border_band.h"

#include <Eigen/LU>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

constexpr int fittingRounds = 4;
constexpr int cellsInReach = 4;
constexpr int cellsInTile = 16;

/// The standard deviation of the blur of an edge, in pixels: the least, and where colour says nothing.
constexpr float sharpestEdge = 0.3F;
constexpr float usualEdge = 0.7F;
/// A pixel shows the pure colour of its side from this many of those on.
constexpr float pureFrom = 2;
/// What is added to the variance of each channel, for rounding and noise.
constexpr float colorNoise = 1;
/// An estimate of alpha with this variance has half a say in the profile.
constexpr float halfTrust = 0.07F;
/// The standard deviation of alpha about the profile, where that is steepest.
constexpr float profileError = 0.12F;
/// The share of pixels near the border that do not follow the profile.
constexpr float strayShare = 0.01F;
/// It falls by e over this share of the reach.
constexpr float strayReach = 0.3F;
/// Neighbouring pixels of a texture err alike, so an estimate is taken to have this many times its variance.
constexpr float caution = 3.5F;
/// How many cells' worth of samples it takes for a colour, a width or a shift to go by its own surroundings.
constexpr float enoughForColor = 0.008F;
constexpr float enoughForWidth = 15;
constexpr float enoughForShift = 1.5F;
/// An estimate of alpha with this variance moves the edge half as far as it would.
constexpr float halfShift = 0.006F;
/// Over how many pixels beyond the blur the pure colours are sampled.
constexpr float pureReach = 16;

Eigen::Vector3f colorAt(const Photo& photo, const BorderBand::Pixel& pixel)
{
    return Eigen::Map<const Eigen::Vector3<std::uint8_t>>(photo.colors().row(pixel.y)[pixel.x].data())
        .cast<float>();
}

/// Close to the normal distribution function, and exactly 0 or 1 beyond three.
float profileAt(float deviations)
{
    const float t = std::clamp(deviations / 3, -1.0F, 1.0F);
    return 0.5F + t * (35 - t * t * (35 - t * t * (21 - 5 * t * t))) / 32;
}

struct Estimate {
    float alpha;
    float variance;
};

/// Where a pixel lies on the edge.
struct Place {
    float depth; ///< From the fitted middle of the edge.
    float width;

    float profile() const { return profileAt(depth / width); }
    /// How well it shows the pure colour of its side: not at all within the blur, and less far from it.
    float purity() const
    {
        const float beyond = std::abs(depth) - pureFrom * width - 0.5F;
        const float reach = pureReach + 2 * width;
        return beyond > 0 ? std::max(1 - beyond / reach, 0.0F)
                          : 1e-4F * (profile() - 0.5F) * (profile() - 0.5F);
    }
};

class EdgeFit {
public:
    EdgeFit(const Photo& photo, const BorderBand& band, const cv::Rect& window, int reach)
        : photo_(photo),
          band_(band),
          window_(window),
          reach_(static_cast<float>(reach)),
          cellSide_(reach / cellsInReach),
          covariances_(band.tiles.size())
    {
    }

    void fitColors()
    {
        for (SmoothField& side : colors_) {
            side = {window_, cellSide_};
        }
        forEachTile([&](const BorderBand::Tile& tile, std::size_t /*index*/) {
            forEachSample(tile, [&](const BorderBand::Pixel& pixel, const Place& place) {
                colors_[place.depth > 0 ? 1 : 0].add(pixel.x, pixel.y, colorAt(photo_, pixel),
                                                     place.purity());
            });
        });
        const float enough = enoughForColor * samplesInCell();
        tbb::parallel_invoke([&] { colors_[0].finish(enough); }, [&] { colors_[1].finish(enough); });
        forEachTile([&](const BorderBand::Tile& tile, std::size_t index) {
            covariances_[index] = covariancesIn(tile);
        });
    }

    /// By moments: a blur of width s moves 0.8 s of alpha across the middle for each pixel of the border, and
    /// a shift adds to it.
    void fitProfile()
    {
        SmoothField widths(window_, cellsInReach * cellSide_);
        SmoothField shifts(window_, cellSide_);
        forEachTile([&](const BorderBand::Tile& tile, std::size_t index) {
            forEachSample(tile, [&](const BorderBand::Pixel& pixel, const Place& place) {
                const float half = 2.5F * place.width + 1;
                if (std::abs(place.depth) >= half) {
                    return;
                }
                const Estimate estimate = estimateAt(pixel, place, index);
                const float trust = halfTrust / (halfTrust + estimate.variance);
                const float excess = 2 * half * (std::clamp(estimate.alpha, -0.5F, 1.5F) - place.profile());
                const float width = place.width + (place.depth > 0 ? -excess : excess) / 0.8F;
                widths.add(pixel.x, pixel.y, {std::lerp(usualEdge, width, std::min(2 * trust, 1.0F)), 0, 0},
                           trust);
                shifts.add(
                    pixel.x, pixel.y,
                    {place.depth - pixel.depth + halfShift / (halfShift + estimate.variance) * excess, 0, 0},
                    1);
            });
        });
        widths.finish(enoughForWidth * samplesInCell());
        shifts.finish(enoughForShift * samplesInCell());
        profile_.emplace(widths, shifts);
    }

    void writeAlpha(cv::Mat1b& alpha) const
    {
        forEachTile([&](const BorderBand::Tile& tile, std::size_t index) {
            for (const BorderBand::Pixel& pixel : tile) {
                alpha(pixel.y - window_.y, pixel.x - window_.x) =
                    cv::saturate_cast<std::uint8_t>(255 * alphaAt(pixel, index));
            }
        });
    }

    /// 0 is the backdrop, and 1 the object.
    const SmoothField& colors(int side) const { return colors_[side]; }

private:
    using Covariances = std::array<Eigen::Matrix3f, 2>;

    template <typename Work>
    void forEachTile(const Work& work) const
    {
        tbb::parallel_for(std::size_t{0}, band_.tiles.size(),
                          [&](std::size_t index) { work(band_.tiles[index], index); });
    }

    /// A wide band is thinned to one pixel in three, in slanted lines that no border is likely to follow.
    int thinning() const { return cellSide_ > 4 ? 3 : 1; }
    float samplesInCell() const
    {
        return static_cast<float>(cellSide_ * cellSide_) / static_cast<float>(thinning());
    }

    template <typename Work>
    void forEachSample(const BorderBand::Tile& tile, const Work& work) const
    {
        for (const BorderBand::Pixel& pixel : tile) {
            if (thinning() == 1 || (pixel.x + pixel.y) % 3 == 0) {
                work(pixel, placeOf(pixel));
            }
        }
    }

    Place placeOf(const BorderBand::Pixel& pixel) const
    {
        if (!profile_) {
            return {pixel.depth, usualEdge};
        }
        const float width = std::clamp(profile_->first.at(pixel.x, pixel.y)[0], sharpestEdge, reach_ / 3);
        return {pixel.depth + std::clamp(profile_->second.at(pixel.x, pixel.y)[0], -width - 1, width + 1),
                width};
    }

    Covariances covariancesIn(const BorderBand::Tile& tile) const
    {
        // A side with few samples is taken to be busy.
        constexpr float busy = 400;
        Covariances sums{busy * Eigen::Matrix3f::Identity(), busy * Eigen::Matrix3f::Identity()};
        std::array<float, 2> weights{1, 1};
        forEachSample(tile, [&](const BorderBand::Pixel& pixel, const Place& place) {
            if (const float purity = place.purity(); purity > 0.01F) {
                const int side = place.depth > 0 ? 1 : 0;
                const Eigen::Vector3f deviation = colorAt(photo_, pixel) - colors_[side].at(pixel.x, pixel.y);
                sums[side] += purity * deviation * deviation.transpose();
                weights[side] += purity;
            }
        });
        return {sums[0] / weights[0], sums[1] / weights[1]};
    }

    Estimate estimateAt(const BorderBand::Pixel& pixel, const Place& place, std::size_t tile) const
    {
        const float expected = place.profile();
        const Eigen::Matrix3f covariance = (1 - expected) * (1 - expected) * covariances_[tile][0] +
                                           expected * expected * covariances_[tile][1] +
                                           colorNoise * Eigen::Matrix3f::Identity();
        const Eigen::Vector3f backdrop = colors_[0].at(pixel.x, pixel.y);
        const Eigen::Vector3f contrast = colors_[1].at(pixel.x, pixel.y) - backdrop;
        const Eigen::Vector3f direction = covariance.inverse() * contrast;
        const float precision = direction.dot(contrast) + 1e-6F;
        return {direction.dot(colorAt(photo_, pixel) - backdrop) / precision, caution / precision};
    }

    float alphaAt(const BorderBand::Pixel& pixel, std::size_t tile) const
    {
        const Place place = placeOf(pixel);
        const float expected = place.profile();
        const auto [alpha, variance] = estimateAt(pixel, place, tile);
        const float spread = profileError * profileError * 4 * expected * (1 - expected);
        const float surprise = (alpha - expected) * (alpha - expected) / (variance + spread);
        const float onProfile = std::lerp(expected, alpha, spread / (spread + variance));
        if (surprise < 4 || (expected == 0 && alpha < 0) || (expected == 1 && alpha > 1)) {
            return onProfile;
        }
        // Student's t with four degrees of freedom, since textures have more outliers than a normal
        // distribution.
        const float likelihood = 0.375F / std::sqrt(variance + spread) * std::pow(1 + surprise / 4, -2.5F);
        const float stray = strayShare * std::exp(-std::abs(pixel.depth) / (strayReach * reach_));
        return stray > likelihood ? std::lerp(onProfile, alpha, 1 - likelihood / stray) : onProfile;
    }

    const Photo& photo_;
    const BorderBand& band_;
    cv::Rect window_;
    float reach_;
    int cellSide_;
    std::array<SmoothField, 2> colors_;
    std::vector<Covariances> covariances_;                       ///< For each tile.
    std::optional<std::pair<SmoothField, SmoothField>> profile_; ///< Widths and shifts, once they are fitted.
};

} // namespace

int SoftEdge::reachOn(const Photo& photo)
{
    return cellsInReach * std::clamp(std::max(photo.width(), photo.height()) / 640, 4, 12);
}

SoftEdge::SoftEdge(const Photo& photo, const Mask& mask, const Mask& counted, const cv::Rect& window,
                   const std::stop_token& cancel)
{
    // The faint rim of a photo that has alpha already belongs to what it surrounds.
    alpha = pixelsOf(mask | (dilated(mask, 2) - counted), window);
    const int reach = reachOn(photo);
    const BorderBand band(mask, counted, window, reach, cellsInTile * reach / cellsInReach);
    EdgeFit fit(photo, band, window, reach);
    for (int round = 0; round < fittingRounds; ++round) {
        throwIfCancelled(cancel);
        fit.fitColors();
        fit.fitProfile();
    }
    fit.writeAlpha(alpha);
    backdropColor = fit.colors(0);
    objectColor = fit.colors(1);
}

Color SoftEdge::unmixed(Color seen, int x, int y, int coverage) const
{
    // The object gets its share of what the two mean colours leave unexplained (Forte 2021), or more as the
    // pixel gets opaque.
    const float own = static_cast<float>(coverage) / 255;
    const Eigen::Vector3f object = objectColor.at(x, y);
    const Eigen::Vector3f rest = Eigen::Map<const Eigen::Vector3<std::uint8_t>>(seen.data()).cast<float>() -
                                 own * object - (1 - own) * backdropColor.at(x, y);
    const Eigen::Vector3f color = object + own / (own * own + (1 - own) * (1 - own)) * rest;
    return {cv::saturate_cast<std::uint8_t>(color[0]), cv::saturate_cast<std::uint8_t>(color[1]),
            cv::saturate_cast<std::uint8_t>(color[2])};
}

} // namespace swarmseg
