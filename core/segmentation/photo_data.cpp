#include "core/segmentation/photo_data.h"

#include "core/base/errors.h"
#include "core/regions/photo_pieces.h"
#include "core/segmentation/photo_classes.h"

#include <cmath>
#include <tbb/task_arena.h>

namespace swarmseg {

std::string PhotoData::notice() const
{
    const auto white = photo_->whiteLevel();
    return white && *white < Photo::fullWhite
               ? "This 16-bit file is stretched: " + std::to_string(*white) + " is taken as white."
               : "";
}

std::shared_ptr<const Summary> PhotoData::summary(const FeatureSpace& space, const SummarySize& size) const
{
    requirePixels();
    return summaries_.summary(space, size);
}

Segmentation PhotoData::assign(const Settings& settings, const CentreList& centres,
                               const std::stop_token& cancel) const
{
    return classesOf(*photo_, settings.features.featuresOf(*photo_), centres.values, settings, cancel);
}

std::shared_ptr<const PhotoPieces> PhotoData::pieces(int smoothing, const std::stop_token& cancel) const
{
    const std::scoped_lock lock(piecesMutex_);
    auto pieces = pieces_[smoothing].lock();
    if (!pieces) {
        tbb::this_task_arena::isolate(
            [&] { pieces = std::make_shared<PhotoPieces>(piecesOf(*photo_, smoothing, cancel)); });
        pieces_[smoothing] = pieces;
    }
    return pieces;
}

void PhotoData::requirePixels() const
{
    if (photo_->countedPixels() == 0) {
        throw Failure("segment", file_.empty() ? "the picture" : file_,
                      "it is fully transparent, so no pixel counts");
    }
}

ClassMap PhotoData::preview(const FeatureSpace& space, std::span<const float> centres) const
{
    constexpr double previewPixels = 600'000;
    const auto pixels = static_cast<double>(photo_->colors().pixels().size());
    const int step = static_cast<int>(std::ceil(std::sqrt(pixels / previewPixels)));
    std::call_once(thinning_, [&] { thinned_ = std::make_unique<Photo>(photo_->thinned(step)); });

    PixelFeatures features = space.featuresOf(*photo_);
    features.positionScale *= static_cast<float>(step);
    return classesOf(*thinned_, features, centres, {}).labels.enlarged(step);
}

} // namespace swarmseg
