#include "core/engine/teaching/augmentation.h"

namespace swarmseg {
namespace {

constexpr std::array colorCues{Cue::Pixel, Cue::Smoothed, Cue::PhotoMean, Cue::Near,
                               Cue::Far,   Cue::Lowest,   Cue::Highest};

} // namespace

void Augmenter::draw(int index, Eigen::Ref<Eigen::VectorXf> description)
{
    constexpr double atBorder = 0.3;
    constexpr double inHaze = 0.3;
    constexpr double amongOtherThings = 0.25;
    constexpr double inOtherLight = 0.65;

    description = Eigen::VectorXf::Map(pool_.draw(index, random_), layout_.size());
    if (random_.uniform() < atBorder) {
        moveToBorder(description);
    }
    if (!layout_.channels.isColor && random_.uniform() < inHaze) {
        addHaze(description);
    }
    if (variesLight_ && random_.uniform() < amongOtherThings) {
        changeContent(description);
    }
    if (variesLight_ && random_.uniform() < inOtherLight) {
        changeLight(description);
    }
}

const float* Augmenter::drawAny()
{
    return pool_.draw(random_.below(static_cast<int>(pool_.classes().size())), random_);
}

/// People paint away from borders. At one, some of what lies around a pixel is something else.
void Augmenter::moveToBorder(Eigen::Ref<Eigen::VectorXf> description)
{
    constexpr float largestShare = 0.35F;
    constexpr float contrastOfStep = 0.25F;
    constexpr float faintest = 1e-4F;

    const Eigen::Map<const Eigen::VectorXf> other(drawAny(), layout_.size());
    const float share = between(0, largestShare);
    const auto own = [&](Cue cue) { return layout_.of(description, cue); };
    own(Cue::Smoothed) += share / 2 * (layout_.of(other, Cue::Smoothed) - own(Cue::Smoothed));
    for (const Cue cue : {Cue::Near, Cue::Far, Cue::Texture}) {
        own(cue) += share * (layout_.of(other, cue) - own(cue));
    }
    own(Cue::Lowest) = own(Cue::Lowest).cwiseMin(layout_.of(other, Cue::Lowest));
    own(Cue::Highest) = own(Cue::Highest).cwiseMax(layout_.of(other, Cue::Highest));
    // The border itself is contrast.
    const float step = std::abs(other[0] - description[0]);
    own(Cue::Texture) = own(Cue::Texture).cwiseMax(std::log(step * share * contrastOfStep + faintest));
}

/// The backdrop of an instrument's images differs from one to the next, which adds to every level. So a faint
/// thing must also be known by its surroundings. Most examples stay as they are, and brightness still counts.
void Augmenter::addHaze(Eigen::Ref<Eigen::VectorXf> description)
{
    constexpr float mostLevels = 32;

    const int near = layout_.start(Cue::Near);
    const float before = description[near];
    auto logs = description.head(layout_.start(Cue::Texture)).array();
    logs = (logs.exp() + between(0, mostLevels)).log();
    layout_.of(description, Cue::Texture).array() += before - description[near];
}

/// The mean of a photo also changes with what is in it, so the model must not take it all for light.
void Augmenter::changeContent(Eigen::Ref<Eigen::VectorXf> description)
{
    const Eigen::Vector3f filler =
        Eigen::Vector3f::Map(random_.uniform() < 0.5 ? description.data() : drawAny());
    auto mean = description.segment<3>(layout_.start(Cue::PhotoMean));
    mean += between(0, 1) * (filler - mean);
}

/// Another exposure, white balance, contrast and sharpness. What gets too bright is clipped, as by a camera.
void Augmenter::changeLight(Eigen::Ref<Eigen::VectorXf> description)
{
    constexpr float stops = 1.3F;
    constexpr float logTint = 0.17F;
    constexpr float logOwnTint = 0.25F;
    constexpr float logContrast = 0.22F;
    constexpr float logSharpness = 1;
    static const float white = logOfLevel(255);

    const auto colorAt = [&](Cue cue) { return description.segment<3>(layout_.start(cue)).array(); };
    const float contrast = between(-logContrast, logContrast);
    const float gain = std::exp(contrast);
    const Eigen::Array3f mean = colorAt(Cue::PhotoMean);
    const Eigen::Array3f shift{between(-stops, stops) * logStop, between(-logTint, logTint),
                               between(-logTint, logTint)};
    for (const Cue cue : colorCues) {
        colorAt(cue) = channelsOfColor(logRgbOf(mean + gain * (colorAt(cue) - mean) + shift).min(white));
    }
    // A thing may also be tinted while the rest of its photo is not, as a leaf that has yellowed.
    colorAt(Cue::PhotoMean) +=
        Eigen::Array3f{0, between(-logOwnTint, logOwnTint), between(-logOwnTint, logOwnTint)};
    layout_.of(description, Cue::Texture).array() += contrast + between(-logSharpness, logSharpness);
}

} // namespace swarmseg
