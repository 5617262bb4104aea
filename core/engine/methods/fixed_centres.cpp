#include "core/engine/methods/fixed_centres.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/stopwatch.h"
#include "core/engine/methods/pins.h"
#include "core/engine/methods/run.h"
#include "core/engine/partition/nearest_centres.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>

namespace swarmseg {
namespace {

/// The size, and a hash (FNV-1a) of a grid of pixels.
std::string fingerprintOf(const Photo& photo)
{
    constexpr int gridSide = 128;
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (int y = 0; y < photo.height(); y += photo.height() / gridSide + 1) {
        for (int x = 0; x < photo.width(); x += photo.width() / gridSide + 1) {
            for (const std::uint8_t channel : photo.colors().row(y)[x]) {
                hash = (hash ^ channel) * 0x100'0000'01B3;
            }
        }
    }
    return std::to_string(photo.width()) + "x" + std::to_string(photo.height()) + "-" + std::to_string(hash);
}

class FixedFindings final : public Findings {
public:
    explicit FixedFindings(FixedCentres fitted) : fitted_(std::move(fitted)) {}

    FeatureSpace features() const override { return fitted_.origin.features; }
    Method frozen() const override { return fitted_.withoutPosition(); }

private:
    FixedCentres fitted_;
};

} // namespace

FixedCentres FixedCentres::ofPalette(std::span<const Color> colors, ColorSpace space)
{
    FixedCentres palette{{.k = static_cast<int>(colors.size()), .features = {space, 0}}, {}, space, true};
    for (const Color color : colors) {
        palette.centres.push_back({PixelFeatures(space).pointOf(color), color});
    }
    return palette;
}

FoundCentres FixedCentres::findCentres(const PhotoTask& task) const
{
    const Photo& target = task.labelled.photo();
    requirePinnable(origin.pins, target);
    if (target.bands() != nullptr && !target.bands()->isColor() && colorSpace != origin.features.colorSpace) {
        throw InvalidSetting("These bands are no colour, so the colour space cannot be changed.");
    }
    const FixedCentres fitted = fittedTo(task.labelled);
    const bool dropped = origin.features.usesPosition() && !fitted.origin.features.usesPosition();
    return {fitted.origin.features, fitted.points(), nullptr, dropped ? positionDroppedNotice : ""};
}

Run FixedCentres::run(const PhotoTask& task) const
{
    const Stopwatch labelling;
    const Photo& target = task.labelled.photo();
    const FoundCentres found = findCentres(task);
    const std::vector<bool> pinned = arePinned(pinOfEach());
    NearestCentres nearest = nearestCentres(target, *task.labelled.features(found.features), found.values,
                                            task.cleanup, pinned, task.control.cancel);
    for (std::size_t j = 0; j < centres.size(); ++j) {
        nearest.clusters[j].color = centres[j].color;
    }
    Run run{{},
            Partition::ofClusters(nearest.labels, nearest.clusters, keys()),
            std::make_shared<FixedFindings>(fittedTo(task.labelled)),
            found.notice};
    for (std::size_t j = 0; j < centres.size(); ++j) {
        run.partition.units[j].pinned = pinned[j];
    }
    run.labelMilliseconds = labelling.milliseconds();
    return run;
}

FixedCentres FixedCentres::fittedTo(const PhotoData& target) const
{
    const std::size_t dimensions = target.features(origin.features)->dimensions();
    if (std::ranges::any_of(centres,
                            [&](const FixedCentre& centre) { return centre.point.size() != dimensions; })) {
        throw Failure("The fixed centres were found in another number of bands than are clustered now.");
    }
    return origin.features.usesPosition() && fingerprintOf(target.photo()) != photo ? withoutPosition()
                                                                                    : inOwnColorSpace();
}

FixedCentres FixedCentres::withoutPosition() const
{
    FixedCentres result = inOwnColorSpace();
    result.origin.features = result.origin.features.withoutPosition();
    result.photo.clear();
    for (FixedCentre& centre : result.centres) {
        PixelFeatures::dropPlace(centre.point);
    }
    return result;
}

FixedCentres FixedCentres::inOwnColorSpace() const
{
    if (colorSpace == origin.features.colorSpace || !origin.features.isColor()) {
        return *this;
    }
    FixedCentres result = *this;
    result.origin.features = {colorSpace, 0};
    const auto pins = pinOfEach();
    for (std::size_t j = 0; j < centres.size(); ++j) {
        result.centres[j].point = PixelFeatures(colorSpace).pointOf(pins[j].value_or(centres[j].color));
    }
    return result;
}

std::vector<float> FixedCentres::points() const
{
    std::vector<float> values;
    for (const FixedCentre& centre : centres) {
        values.append_range(centre.point);
    }
    return values;
}

std::vector<Key> FixedCentres::keys() const
{
    // Not by their points, which change with the colour space. A palette may hold a colour twice.
    std::vector<Key> all;
    all.reserve(centres.size());
    std::map<Color, int> uses;
    for (const FixedCentre& centre : centres) {
        all.push_back(KeyBuilder('f').add(packed(centre.color)).add(uses[centre.color]++).key());
    }
    return all;
}

void FixedCentres::pin(Color color)
{
    requirePinnable(origin.features);
    if (centres.front().point.size() > PixelFeatures::axes) {
        throw InvalidSetting("A colour cannot be pinned among the centres of more than three bands.");
    }
    const PixelFeatures features(origin.features.colorSpace);
    if (std::ranges::any_of(
            centres, [&](const FixedCentre& centre) { return features.hasColor(centre.point, color); })) {
        return; // It has a centre of its own already, which unpinning must not remove.
    }
    if (centres.size() >= maxClusters) {
        throw InvalidSetting("There is no room for a pinned colour beside " + std::to_string(maxClusters) +
                             " centres.");
    }
    origin.pin(color);
    *this = withoutPosition(); // The new centre has no place to be compared by.
    centres.push_back({PixelFeatures(colorSpace).pointOf(color), color});
}

void FixedCentres::unpinAll()
{
    const auto pins = pinOfEach();
    std::vector<FixedCentre> others;
    for (std::size_t j = 0; j < centres.size(); ++j) {
        if (!pins[j]) {
            others.push_back(centres[j]);
        }
    }
    centres = others.empty() ? centres : others;
    origin.pins.clear();
}

std::vector<std::optional<Color>> FixedCentres::pinOfEach() const
{
    return pinsAmong(points(), origin.pins,
                     PixelFeatures(origin.features.colorSpace, {}, centres.front().point.size()));
}

} // namespace swarmseg
