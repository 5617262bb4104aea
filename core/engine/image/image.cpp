#include "core/engine/image/image.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/image/band_ranges.h"

#include <algorithm>
#include <numeric>
#include <tbb/parallel_for.h>
#include <variant>

namespace swarmseg {
namespace {

/// The clustered bands. Of many, those that are named as colours, since sensors often list blue first.
std::vector<int> suitableToShow(const BandMapping& mapping)
{
    std::vector<int> colors;
    for (const char* color : {"red", "green", "blue"}) {
        std::ranges::copy_if(mapping.clustered, std::back_inserter(colors),
                             [&](int band) { return slugOf(mapping.names[band]) == color; });
    }
    return colors.size() == 3 && mapping.clustered.size() > 3 ? colors : mapping.clustered;
}

/// One band in grey, or up to three as red, green and blue.
Raster<Color> pictureOf(const Bands& bands, const BandMapping& mapping)
{
    const std::size_t width = bands.width();
    Raster<Color> colors(bands.width(), bands.height());
    tbb::parallel_for(tbb::blocked_range(0, bands.height()), [&](const tbb::blocked_range<int>& rows) {
        std::vector<std::uint8_t> channels(3 * width);
        const std::size_t next = mapping.shown.size() == 1 ? 0 : width;
        for (int y = rows.begin(); y < rows.end(); ++y) {
            std::uint8_t* channel = channels.data();
            for (const int band : mapping.shown) {
                std::visit(
                    [&]<typename Sample>(const Raster<Sample>& plane) {
                        channel = std::transform(
                            plane.row(y), plane.row(y) + width, channel,
                            [level = Leveller<Sample>(mapping.ranges.at(band))](Sample sample) {
                                // NOLINTNEXTLINE(bugprone-incorrect-roundings): negative ones become 0
                                const int nearest = static_cast<int>(level(sample) + 0.5F);
                                return static_cast<std::uint8_t>(std::clamp(nearest, 0, 255));
                            });
                    },
                    bands.planes[band]);
            }
            Color* row = colors.row(y);
            const std::uint8_t* red = channels.data();
            for (std::size_t x = 0; x < width; ++x) {
                row[x] = {red[x], red[x + next], red[x + 2 * next]};
            }
        }
    });
    return colors;
}

Bands bandsOf(const Photo& picture)
{
    Bands bands{{}, Bands::Layout::Srgb};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        Raster<std::uint8_t> plane(picture.width(), picture.height());
        std::ranges::transform(picture.colors().pixels(), plane.pixels().begin(),
                               [channel](Color color) { return color[channel]; });
        bands.planes.emplace_back(std::move(plane));
    }
    return bands;
}

std::vector<int> firstBands(int count)
{
    std::vector<int> bands(count);
    std::ranges::iota(bands, 0);
    return bands;
}

/// Whether it was made on a deep photo in its usual look, so that an ordinary photo has the same levels.
bool isOfUsualPhoto(const BandMapping& mapping)
{
    const bool isPicture = mapping.names == std::vector<std::string>{"Red", "Green", "Blue"} ||
                           mapping.names == std::vector<std::string>{"Grey"};
    return isPicture && mapping.clustered == firstBands(static_cast<int>(mapping.names.size())) &&
           std::ranges::all_of(mapping.ranges, [](const auto& entry) {
               return entry.second == ValueRange{0, 65'535} || entry.second == ValueRange{0, 1};
           });
}

std::string bandsText(const std::vector<std::string>& names)
{
    return std::to_string(names.size()) + (names.size() == 1 ? " band (" : " bands (") + join(names, ", ") +
           ")";
}

} // namespace

Image::Image(const Photo& picture, ImageFacts facts)
    : picture_(picture),
      alpha_(picture.sharedAlpha()),
      suitableRanges_(3, {0, 255}),
      facts_(std::make_shared<ImageFacts>(std::move(facts)))
{
}

Image::Image(Bands bands, Raster<std::uint8_t> alpha, ImageFacts facts)
    : bands_(std::make_shared<Bands>(std::move(bands))),
      alpha_(Photo::planeOf(std::move(alpha))),
      suitableRanges_(suitableRanges(*bands_, *alpha_)),
      facts_(std::make_shared<ImageFacts>(std::move(facts)))
{
    const bool isPicture = bands_->count() == (bands_->layout == Bands::Layout::Srgb ? 3 : 1);
    if (isPicture && bands_->holds<std::uint8_t>()) {
        picture_ = develop(BandMapping{.clustersPicture = true});
        bands_.reset();
        suitableRanges_.assign(3, {0, 255});
    }
}

std::vector<std::string> Image::bandNames() const
{
    std::vector<std::string> names{"Red", "Green", "Blue"};
    if (bands_) {
        names.resize(bands_->count());
        std::ranges::transform(firstBands(bands_->count()), names.begin(),
                               [&](int band) { return bands_->nameOf(band); });
    }
    return names;
}

void Image::requireFit(const BandMapping& mapping) const
{
    const std::vector<std::string> names = bandNames();
    bool sameBands = mapping.names.empty() || mapping.names.size() == names.size();
    for (int band = 0; sameBands && band < std::ssize(mapping.names); ++band) {
        const std::string unnamed = Bands::numberedName(band);
        sameBands =
            mapping.names[band] == names[band] || mapping.names[band] == unnamed || names[band] == unnamed;
    }
    if (!mapping.depth.empty() && mapping.depth != depth()) {
        throw Refusal("its values are " + depth() + ", but the recipe was made on " + mapping.depth +
                      " ones, in other units");
    }
    if (!sameBands) {
        throw Refusal("it has " + bandsText(names) + ", but the recipe was made on " +
                      bandsText(mapping.names));
    }
    for (const std::vector<int>& chosen : {mapping.clustered, mapping.shown}) {
        if (!chosen.empty() && std::ranges::max(chosen) >= std::ssize(names)) {
            throw Refusal("it has only " + bandsText(names) + ", so there is no band " +
                          std::to_string(std::ranges::max(chosen) + 1));
        }
    }
}

BandMapping Image::completed(BandMapping mapping) const
{
    requireFit(mapping);
    mapping.names = bandNames();
    mapping.depth = depth();
    const auto count = static_cast<int>(mapping.names.size());
    mapping.clustered = mapping.clustered.empty() ? firstBands(count) : mapping.clustered;
    mapping.shown = mapping.shown.empty() ? suitableToShow(mapping) : mapping.shown;
    mapping.shown.resize(std::min<std::size_t>(mapping.shown.size(), 3));
    std::erase_if(mapping.ranges, [&](const auto& entry) { return entry.first >= count; });
    for (int band = 0; band < count; ++band) {
        mapping.ranges.try_emplace(band, suitableRanges_[band]);
    }
    return mapping;
}

double Image::at(int band, int x, int y) const
{
    return picture_ ? picture_->colors().row(y)[x][band] : bands_->at(band, x, y);
}

BandMapping Image::mappingOf(const BandUse& use) const
{
    const auto* chosen = std::get_if<BandMapping>(&use);
    if (picture_ && (chosen == nullptr || isOfUsualPhoto(*chosen))) {
        return completed({});
    }
    return completed(chosen != nullptr ? *chosen : eightBitMapping(std::get<AsEightBit>(use)));
}

BandMapping Image::eightBitMapping(const AsEightBit& use) const
{
    const bool isColor = bands_->layout == Bands::Layout::Srgb;
    if (!isColor && bands_->count() > 1 && !use.whiteLevel) {
        throw Refusal("it has " + bandsText(bandNames()) + ", but the recipe was made on an ordinary photo");
    }
    const bool isDeclared = use.whiteLevel && bands_->holds<std::uint16_t>();
    const ValueRange range{0,
                           isDeclared ? *use.whiteLevel : bands_->whiteLevel.value_or(bands_->fullScale())};
    const bool isGrey = bands_->count() < 3 || bands_->layout == Bands::Layout::Channels;
    return {.shown = firstBands(isGrey ? 1 : 3),
            .ranges = {{0, range}, {1, range}, {2, range}},
            .clustersPicture = true};
}

Photo Image::develop(const BandUse& use) const
{
    const BandMapping mapping = mappingOf(use);
    if (picture_ && mapping == completed({.clustersPicture = mapping.clustersPicture})) {
        return picture_->withFacts(facts_);
    }
    const auto mapped = std::make_shared<MappedBands>(
        MappedBands{picture_ ? std::make_shared<Bands>(bandsOf(*picture_)) : bands_, mapping});
    const Photo photo =
        Photo::withSharedAlpha(pictureOf(*mapped->bands, mapped->mapping), alpha_).withFacts(facts_);
    return mapped->mapping.clustersPicture ? photo : photo.withBands(mapped);
}

} // namespace swarmseg
