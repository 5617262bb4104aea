#include "core/workflows/batch/fit.h"

#include "core/engine/base/parallel.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/texture/texture_energy.h"
#include "core/engine/texture/texture_field.h"
#include "core/engine/texture/texture_statistics.h"
#include "core/workflows/batch/common_bands.h"
#include "core/workflows/project/photo_input.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <utility>

namespace swarmseg {
namespace {

/// Some pixels of one photo.
struct Contribution {
    std::vector<PixelPlace> places;
    std::vector<Color> colors;
    ImageFacts facts;
    int cellSide;                                      ///< In which its texture would be measured.
    std::optional<BandMapping> mapping = std::nullopt; ///< With the rest, if it has bands.
    Bands::Layout layout = Bands::Layout::Samples;
    std::vector<std::vector<float>> values = {}; ///< Band after band.
};

Contribution contributionOf(const Path& file, int count, const BandRequest& request,
                            const std::optional<BandUse>& use)
{
    const auto input = openInBands(file, request, use);
    const Photo& photo = input->asPhoto()->photo();

    // All colours of a drawing, however rare; a photo has too many for that.
    std::vector<PixelPlace> places = firstOfEachColor(photo, maxClusters + 1);
    if (places.empty()) {
        throw Failure("fit to", file, "it is fully transparent, so no pixel counts");
    }
    places.resize(std::ssize(places) > maxClusters ? 1 : places.size());
    const std::vector<PixelPlace> sample = samplePlaces(photo, count);
    for (std::size_t index = 0; !sample.empty() && std::cmp_less(index, count); ++index) {
        places.push_back(sample[index * sample.size() / count]);
    }

    Contribution part{places, colorsAt(photo, places), photo.facts(), cellSideFor(photo)};
    if (const MappedBands* mapped = photo.bands()) {
        part.mapping = mapped->mapping;
        part.layout = mapped->bands->layout;
        for (int band = 0; band < mapped->bands->count(); ++band) {
            std::ranges::transform(
                places, part.values.emplace_back(places.size()).begin(),
                [&](PixelPlace place) { return mapped->bands->at(band, place.x, place.y); });
        }
    }
    return part;
}

template <typename Pixel, typename OfPart>
Raster<Pixel> stripOf(const std::vector<Contribution>& parts, const OfPart& ofPart)
{
    std::vector<Pixel> pool;
    for (const Contribution& part : parts) {
        pool.append_range(ofPart(part));
    }
    Raster<Pixel> strip(static_cast<int>(pool.size()), 1);
    std::ranges::copy(pool, strip.row(0));
    return strip;
}

Photo pooledBands(const std::vector<Contribution>& parts, BandMapping mapping)
{
    Bands bands{{}, parts.front().layout, mapping.names};
    for (std::size_t band = 0; band < mapping.names.size(); ++band) {
        bands.planes.emplace_back(
            stripOf<float>(parts, [&](const Contribution& part) { return std::span(part.values[band]); }));
    }
    mapping.depth.clear(); // The pool holds floats.
    return Image(std::move(bands), {}).develop(mapping);
}

/// The texture at the pixels of the parts, along axes that suit all the photos. It reads each twice more, so
/// that it need not hold them.
std::shared_ptr<const TextureField> pooledTexture(const std::vector<Contribution>& parts,
                                                  const std::function<Photo(std::size_t)>& photoAt)
{
    const int cellSide = std::ranges::max(parts, {}, &Contribution::cellSide).cellSide;
    std::vector<TextureStatistics> statistics(parts.size());
    forEachOnOneCore(parts.size(), [&](std::size_t index) {
        statistics[index] = TextureStatistics(textureEnergies(photoAt(index), cellSide));
    });
    TextureStatistics all;
    for (const TextureStatistics& each : statistics) {
        all += each;
    }
    const Shared axes(all.axes(cellSide));

    std::vector<std::vector<TextureField::Point>> points(parts.size());
    forEachOnOneCore(parts.size(), [&](std::size_t index) {
        const TextureField field(photoAt(index), axes);
        std::ranges::transform(parts[index].places, std::back_inserter(points[index]),
                               [&](PixelPlace place) { return field.at(place.x, place.y); });
    });
    return std::make_shared<TextureField>(points | std::views::join | std::ranges::to<std::vector>(), axes);
}

} // namespace

Fit fitRecipe(const std::vector<Path>& photos, Clusters search, const Cleanup& cleanup,
              const BandRequest& request, const ScaleChoice& scale)
{
    const int each = std::max(2000, 200'000 / static_cast<int>(photos.size()));
    std::vector<Contribution> parts(photos.size());
    forEachOnOneCore(photos.size(), [&](std::size_t index) {
        parts[index] = contributionOf(photos[index], each, request, {});
    });

    std::vector<std::optional<BandMapping>> mappings(parts.size());
    std::ranges::transform(parts, mappings.begin(), &Contribution::mapping);
    const BandUse use = commonBandUse(mappings, photos);
    const bool byBands = std::holds_alternative<BandMapping>(use);
    for (std::size_t index = 0; index < parts.size() && !byBands; ++index) {
        if (parts[index].mapping) {
            parts[index] = contributionOf(photos[index], each, request, AsEightBit());
        }
    }

    const auto photoAt = [&](std::size_t index) {
        return openInBands(photos[index], request, use)->asPhoto()->photo();
    };
    const auto colorsOf = [](const Contribution& part) { return std::span(part.colors); };
    const PhotoData pooled(
        byBands ? pooledBands(parts, std::get<BandMapping>(use)) : Photo(stripOf<Color>(parts, colorsOf)),
        search.features.kind == FeatureKind::Texture ? pooledTexture(parts, photoAt) : nullptr);
    search.features = search.features.withoutPosition();
    const Run run = segment(pooled, {search});
    const Legend legend = Classes().legendOf(run.partition);
    Fit fit{Recipe::of(run, legend), legend};
    fit.recipe.bands = use;
    fit.recipe.scale = madeOn(scale, parts.front().facts);
    fit.recipe.settings.cleanup = cleanup; // For the photos: pooled pixels have no neighbours.
    return fit;
}

} // namespace swarmseg
