#pragma once

#include "core/engine/features/photo_summaries.h"
#include "core/engine/features/point_source.h"
#include "core/engine/image/class_map.h"

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stop_token>

namespace swarmseg {

class PhotoDescription;
class Selector;
class TextureField;
struct PhotoPieces;

/// A photo with what runs on it share: its summaries, its texture and its pieces. Safe to use from several
/// threads.
class PhotoData {
public:
    explicit PhotoData(Photo photo) : photo_(std::make_shared<Photo>(std::move(photo))), summaries_(photo_) {}

    /// For pixels that were gathered from other photos, with the texture that each had there.
    PhotoData(Photo photo, std::shared_ptr<const TextureField> texture) : PhotoData(std::move(photo))
    {
        ownTexture_ = std::move(texture);
    }

    const Photo& photo() const { return *photo_; }
    const std::shared_ptr<const Photo>& sharedPhoto() const { return photo_; }
    const PhotoSummaries& summaries() const { return summaries_; }
    /// `space` for a search of up to k clusters: with a weight of position unless it has one, and with the
    /// axes of this photo's texture if it needs any.
    FeatureSpace completed(FeatureSpace space, int k) const;
    /// Those of a completed space, for this photo or for a copy of it whose pixels are `step` apart.
    std::unique_ptr<const Features> features(const FeatureSpace& space, int step = 1) const;
    /// Along the given axes, or else its own.
    std::shared_ptr<const TextureField> texture(const Shared<TextureAxes>& axes = {}) const;

    /// For taught models.
    std::shared_ptr<const PhotoDescription> description(const std::stop_token& cancel) const;

    /// Shared for as long as some run has them.
    std::shared_ptr<const PhotoPieces> pieces(int smoothing, const std::stop_token& cancel) const;
    /// Likewise.
    std::shared_ptr<const Selector> selector() const;
    /// A quick and coarse map of the nearest centres, numbered in their order and in their mean colours.
    ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const;

private:
    std::shared_ptr<const Photo> photo_;
    PhotoSummaries summaries_;
    mutable std::once_flag thinning_;
    mutable std::unique_ptr<Photo> thinned_;
    mutable std::mutex weightsMutex_;
    mutable std::map<int, double> positionWeights_;
    mutable std::mutex textureMutex_;
    mutable std::shared_ptr<const TextureField> ownTexture_;
    mutable std::shared_ptr<const TextureField> textureOnGivenAxes_; ///< The last ones.
    mutable std::mutex descriptionMutex_;
    mutable std::shared_ptr<const PhotoDescription> description_;
    mutable std::mutex selectorMutex_;
    mutable std::weak_ptr<const Selector> selector_;
    mutable std::mutex piecesMutex_;
    mutable std::map<int, std::weak_ptr<const PhotoPieces>> pieces_;
};

/// The pixels of a photo in one feature space. The photo must outlive it, and some pixel must count.
class PixelPoints final : public PointSource {
public:
    PixelPoints(const PhotoData& data, FeatureSpace space) : data_(data), space_(std::move(space)) {}

    std::int64_t size() const override { return data_.photo().countedPixels(); }
    bool isContinuum() const override { return true; }
    std::shared_ptr<const Summary> summary(const SummarySize& size) const override
    {
        return data_.summaries().summary(space_, *data_.features(space_), size);
    }

private:
    const PhotoData& data_;
    FeatureSpace space_;
};

} // namespace swarmseg
