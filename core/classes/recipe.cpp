#include "core/classes/recipe.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>

namespace swarmseg {
namespace {

/// The size, and a hash (FNV-1a) of a grid of pixels.
std::string fingerprintOf(const Photo& photo)
{
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (int y = 0; y < photo.height(); y += photo.height() / 128 + 1) {
        for (int x = 0; x < photo.width(); x += photo.width() / 128 + 1) {
            for (const std::uint8_t channel : photo.colors().row(y)[x]) {
                hash = (hash ^ channel) * 0x100'0000'01B3;
            }
        }
    }
    return std::to_string(photo.width()) + "x" + std::to_string(photo.height()) + "-" + std::to_string(hash);
}

std::vector<Cluster> clustersOf(const Settings& settings)
{
    const FrozenCentres frozen = settings.frozen.value_or(FrozenCentres());
    std::vector<Cluster> clusters(frozen.centres.size());
    std::ranges::transform(frozen.centres, frozen.colors, clusters.begin(),
                           [](const PixelPoint& centre, Color color) {
                               return Cluster{0, color, {centre.begin(), centre.end()}};
                           });
    return clusters;
}

} // namespace

Scale Scale::parse(std::string_view text)
{
    const std::size_t slash = std::min(text.find('/'), text.size());
    std::string count(text.substr(0, std::min(slash, text.find_first_of("pP"))));
    std::erase(count, ' ');
    const bool mayBeThousands = count.size() > 4 && count[count.size() - 4] == ',' && count.front() != '0';
    std::ranges::replace(count, ',', '.');
    const auto pixels = toNumber(count);
    const auto unit = splitList(std::string(text.substr(std::min(slash + 1, text.size()))));
    if (!pixels || mayBeThousands || *pixels < 1e-9 || *pixels > 1e12 || unit.size() != 1) {
        throw InvalidSetting("A scale is pixels for each unit, such as 12.5/mm, not " + inQuotes(text) + ".");
    }
    return {*pixels, unit.front()};
}

Recipe Recipe::of(Run run, const ClassEdits& edits, const Photo& photo, std::optional<Scale> scale)
{
    std::ranges::copy(run.segmentation.vanished, std::back_inserter(run.segmentation.clusters));
    Recipe recipe{run.settings, edits.legendOf(run), std::move(scale), photo.whiteLevel(),
                  run.segmentation.mse()};
    FrozenCentres frozen{.centres = {}, .colors = run.segmentation.colors()};
    for (const Cluster& cluster : run.segmentation.clusters) {
        std::ranges::transform(cluster.centre, frozen.centres.emplace_back().begin(),
                               [](double value) { return static_cast<float>(value); });
    }
    recipe.settings.frozen = frozen;
    recipe.photo = run.settings.features.usesPosition() ? fingerprintOf(photo) : "";
    return recipe;
}

Recipe Recipe::ofPalette(const std::vector<ClassStyle>& colors, ColorSpace space)
{
    Recipe recipe{{.k = static_cast<int>(colors.size()), .features = {space, 0}}, {}};
    FrozenCentres frozen{.centres = {}, .colors = {}, .title = "Palette"};
    for (const ClassStyle& style : colors) {
        ShownClass& shown = recipe.legend.classes.emplace_back();
        shown.style.name = style.name;
        shown.clusters = {static_cast<int>(frozen.colors.size())};
        frozen.colors.push_back(style.color.value_or(Color()));
        frozen.centres.push_back(pointOf(frozen.colors.back(), space));
    }
    recipe.settings.frozen = frozen;
    return recipe;
}

bool Recipe::dropsPositionFor(const Photo& target) const
{
    return settings.features.usesPosition() && fingerprintOf(target) != photo;
}

Settings Recipe::settingsFor(const Photo& target) const
{
    Settings fitted = settings;
    if (fitted.frozen && dropsPositionFor(target)) {
        fitted.features = {settings.features.colorSpace, 0};
        for (PixelPoint& centre : fitted.frozen->centres) {
            centre[0] = centre[1] = 0;
        }
        fitted.frozen->notice = positionNotice;
    }
    return fitted;
}

ClassEdits Recipe::edits() const
{
    return {legend, clustersOf(settings)};
}

void Recipe::renewLegend()
{
    Run run;
    run.settings = settings;
    run.segmentation.clusters = clustersOf(settings);
    legend = edits().legendOf(run);
}

} // namespace swarmseg
