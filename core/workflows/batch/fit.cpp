#include "core/workflows/batch/fit.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/parallel.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/partition/photo_data.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_file.h"

#include <utility>

namespace swarmseg {
namespace {

struct Contribution {
    std::vector<Color> colors;
    std::optional<int> whiteLevel;
};

Contribution contributionOf(const std::filesystem::path& file, int count, std::optional<int> whiteLevel)
{
    Project project = projectFor(file).project;
    if (project.photo() == nullptr) {
        throw Failure("fit to", file, "it is a table, and a recipe is for photos");
    }
    project.photo()->whiteLevel = whiteLevel;
    const PhotoInput input(*project.photo());
    const Photo& photo = input.photo();
    // All colours of a drawing, however rare; a photo has too many for that.
    std::vector<Color> colors = colorsAt(photo, firstOfEachColor(photo, maxClusters + 1));
    if (colors.empty()) {
        throw Failure("fit to", file, "it is fully transparent, so no pixel counts");
    }
    colors.resize(std::ssize(colors) > maxClusters ? 1 : colors.size());
    const std::vector<Color> sample = sampleColors(photo, count);
    for (std::size_t index = 0; !sample.empty() && std::cmp_less(index, count); ++index) {
        colors.push_back(sample[index * sample.size() / count]);
    }
    return {colors, photo.whiteLevel()};
}

} // namespace

Fit fitRecipe(const std::vector<std::filesystem::path>& photos, Clusters search, const Cleanup& cleanup)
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
    search.features = {search.features.colorSpace, 0};
    const Run run = segment(pooled, {search});
    const Legend legend = Classes().legendOf(run.partition);
    Fit fit{Recipe::of(run, legend), legend};
    fit.recipe.whiteLevel = white;
    fit.recipe.settings.cleanup = cleanup; // For the photos: pooled pixels have no neighbours.
    return fit;
}

} // namespace swarmseg
