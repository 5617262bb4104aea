#pragma once

#include "core/features/photo_summaries.h"
#include "core/segmentation/dataset.h"
#include "core/segmentation/settings.h"

namespace swarmseg {

struct PhotoPieces;

/// The pixels of a photo as points.
class PhotoData final : public Dataset {
public:
    explicit PhotoData(Photo photo, std::filesystem::path file = {})
        : file_(std::move(file)), photo_(std::make_shared<Photo>(std::move(photo))), summaries_(photo_)
    {
    }

    const PhotoData* asPhoto() const override { return this; }
    const std::filesystem::path& file() const override { return file_; }
    std::string notice() const override;
    std::int64_t size() const override { return photo_->countedPixels(); }
    std::shared_ptr<const Summary> summary(const FeatureSpace& space, const SummarySize& size) const override;
    Segmentation assign(const Settings& settings, const CentreList& centres,
                        const std::stop_token& cancel) const override;
    std::shared_ptr<const Photo> picture() const override { return photo_; }
    ClassMap classMap(const Segmentation& segmentation) const override { return segmentation.labels; }
    ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const override;

    /// Shared for as long as some run has them.
    std::shared_ptr<const PhotoPieces> pieces(int smoothing, const std::stop_token& cancel) const;
    /// Throws a `Failure` if none counts.
    void requirePixels() const;

private:
    std::filesystem::path file_;
    std::shared_ptr<const Photo> photo_;
    PhotoSummaries summaries_;
    mutable std::once_flag thinning_;
    mutable std::unique_ptr<Photo> thinned_;
    mutable std::mutex piecesMutex_;
    mutable std::map<int, std::weak_ptr<const PhotoPieces>> pieces_;
};

} // namespace swarmseg
