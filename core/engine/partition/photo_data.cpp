#include "core/engine/partition/photo_data.h"

#include "core/engine/features/level_features.h"
#include "core/engine/features/position_weight.h"
#include "core/engine/features/texture_features.h"
#include "core/engine/partition/nearest_centres.h"
#include "core/engine/regions/photo_pieces.h"
#include "core/engine/selection/selector.h"
#include "core/engine/teaching/photo_description.h"

#include <cmath>
#include <tbb/task_arena.h>

namespace swarmseg {

std::shared_ptr<const PhotoPieces> PhotoData::pieces(int smoothing, const std::stop_token& cancel) const
{
    const std::scoped_lock lock(piecesMutex_);
    auto pieces = pieces_[smoothing].lock();
    if (!pieces) {
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate(
            [&] { pieces = std::make_shared<PhotoPieces>(piecesOf(*photo_, smoothing, cancel)); });
        pieces_[smoothing] = pieces;
    }
    return pieces;
}

std::shared_ptr<const PhotoDescription> PhotoData::description(const std::stop_token& cancel) const
{
    const std::scoped_lock lock(descriptionMutex_);
    if (!description_) {
        tbb::this_task_arena::isolate(
            [&] { description_ = std::make_shared<PhotoDescription>(*photo_, cancel); });
    }
    return description_;
}

std::shared_ptr<const Selector> PhotoData::selector() const
{
    const std::scoped_lock lock(selectorMutex_);
    auto selector = selector_.lock();
    if (!selector) {
        tbb::this_task_arena::isolate([&] { selector_ = selector = std::make_shared<Selector>(*photo_); });
    }
    return selector;
}

std::shared_ptr<const TextureField> PhotoData::texture(const Shared<TextureAxes>& axes) const
{
    const std::scoped_lock lock(textureMutex_);
    const bool isOwn = axes->weights.empty() || (ownTexture_ && ownTexture_->axes() == axes);
    auto& field = isOwn ? ownTexture_ : textureOnGivenAxes_;
    if (!field || (!isOwn && field->axes() != axes)) {
        tbb::this_task_arena::isolate([&] {
            field = isOwn ? std::make_shared<TextureField>(*photo_)
                          : std::make_shared<TextureField>(*photo_, axes);
        });
    }
    return field;
}

std::unique_ptr<const Features> PhotoData::features(const FeatureSpace& space, int step) const
{
    const Placing placing = space.placingOn(*photo_).shrunk(step);
    switch (space.kind) {
    case FeatureKind::Chroma:
        return std::make_unique<ChromaFeatures>(*photo_, placing);
    case FeatureKind::Grey:
        return std::make_unique<GreyFeatures>(*photo_, placing);
    case FeatureKind::Texture:
        return std::make_unique<TextureFeatures>(texture(space.textureAxes), placing, step);
    case FeatureKind::FullColor:
        break;
    }
    return std::make_unique<PixelFeatures>(space.colorFeaturesOf(*photo_, step));
}

FeatureSpace PhotoData::completed(FeatureSpace space, int k) const
{
    space.textureAxes = space.kind == FeatureKind::Texture ? texture()->axes() : Shared<TextureAxes>();
    if (!space.isColor()) {
        space.positionWeight = space.weight();
    } else if (!space.positionWeight) {
        const std::scoped_lock lock(weightsMutex_);
        if (!positionWeights_.contains(k)) {
            tbb::this_task_arena::isolate([&] { positionWeights_[k] = suitablePositionWeight(*photo_, k); });
        }
        space.positionWeight = positionWeights_.at(k);
    }
    return space;
}

ClassMap PhotoData::preview(const FeatureSpace& space, std::span<const float> centres) const
{
    constexpr double previewPixels = 600'000;

    const auto pixels = static_cast<double>(photo_->colors().pixels().size());
    const int step = static_cast<int>(std::ceil(std::sqrt(pixels / previewPixels)));
    std::call_once(thinning_, [&] { thinned_ = std::make_unique<Photo>(photo_->thinned(step)); });
    return nearestCentres(*thinned_, *features(space, step), centres, {}, {}, {}).labels.enlarged(step);
}

} // namespace swarmseg
