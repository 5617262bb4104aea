#include "core/batch/fit.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/features/pixel_sample.h"
#include "core/image/photo_reader.h"
#include "core/segmentation/photo_data.h"

#include <utility>

namespace swarmseg {
namespace {

struct Contribution {
    std::vector<Color> colors;
    std::optional<int> whiteLevel;
};

Contribution contributionOf(const std::filesystem::path& file, int count, std::optional<int> whiteLevel)
{
    const Photo photo = readPhoto(file, {}, whiteLevel);
    // All colours of a drawing, however rare; a photo has too many for that.
    std::vector<PixelPoint> points = firstOfEachColor(photo, {}, maxClasses + 1);
    if (points.empty()) {
        throw Failure("fit to", file, "it is fully transparent, so no pixel counts");
    }
    points.resize(std::ssize(points) > maxClasses ? 1 : points.size());
    const std::vector<PixelPoint> sample = samplePixels(photo, {}, count);
    for (std::size_t index = 0; !sample.empty() && std::cmp_less(index, count); ++index) {
        points.push_back(sample[index * sample.size() / count]);
    }
    Contribution contribution{std::vector<Color>(points.size()), photo.whiteLevel()};
    std::ranges::transform(points, contribution.colors.begin(), srgbOf);
    return contribution;
}

} // namespace

Recipe fitRecipe(const std::vector<std::filesystem::path>& photos, Settings settings)
{
    const int each = std::max(2000, 200'000 / static_cast<int>(photos.size()));
    std::vector<Contribution> parts(photos.size());
    forEachOnOneCore(photos.size(),
                     [&](std::size_t index) { parts[index] = contributionOf(photos[index], each, {}); });
    // One dark photo must not be stretched if the others are not.
    const auto white = std::ranges::max(parts, {}, &Contribution::whiteLevel).whiteLevel;
    std::vector<Color> pool;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index].whiteLevel && parts[index].whiteLevel != white) {
            parts[index] = contributionOf(photos[index], each, white);
        }
        pool.insert(pool.end(), parts[index].colors.begin(), parts[index].colors.end());
    }
    Raster<Color> strip(static_cast<int>(pool.size()), 1);
    std::ranges::copy(pool, strip.row(0));
    const PhotoData pooled(Photo(std::move(strip), {}, white));
    settings.features = {settings.features.colorSpace, 0};
    Recipe recipe = Recipe::of(segment(pooled, settings.forSearch()), {}, *pooled.picture());
    recipe.settings.cleanup = settings.cleanup; // For the photos: pooled pixels have no neighbours.
    return recipe;
}

} // namespace swarmseg
