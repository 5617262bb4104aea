#pragma once

#include "core/engine/image/image.h"
#include "core/engine/thresholds/grey_optimum.h"
#include "core/workflows/project/input.h"

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

/// A photo with its marks. Its runs search within one set of areas, and count within another.
class PhotoInput final : public Input {
public:
    explicit PhotoInput(const ProjectPhoto& photo, const PhotoInput* earlier = nullptr,
                        const std::stop_token& cancel = {});

    const ProjectPhoto& marked() const { return std::get<ProjectPhoto>(subject()); }
    const Image& image() const { return *image_; }

    /// How a recipe must read other photos to measure them as this one is.
    BandUse bandsForRecipe() const;

    /// Those that have a name, in the order of a run's tallies.
    const std::vector<AreaMask>& namedAreas() const { return masks_; }

    /// Without any area.
    const PhotoData& whole() const { return *whole_; }
    /// With only the counted pixels counting.
    const Photo& photo() const { return *counted_; }
    /// How many pixels the area at that index covers.
    std::int64_t sizeOfArea(std::size_t index) const { return areaSizes_[index]; }
    const std::vector<ClassMap>& truths() const { return truths_; }
    /// See `Findings::glimpse`. They are those of a run on this input.
    std::optional<Partition> glimpse(const Findings& findings, const Settings& wanted) const;

    /// Of the counted pixels. Both are slow when first asked for.
    const GreyHistogram& greyHistogram(const std::stop_token& cancel = {}) const;
    const GreyOptimum& greyOptimum(int k, const std::stop_token& cancel = {}) const;

    const PhotoInput* asPhoto() const override { return this; }
    std::string notice() const override;
    FeatureSpace featuresFor(const Clusters& search) const override;
    std::shared_ptr<const PointSource> pointsFor(const Clusters& search) const override;
    bool sharesSearchesWith(const Input& other) const override;
    using Input::segment;
    Run segment(const Settings& settings, const RunControl& control,
                const EarlierWork& earlier) const override;
    std::shared_ptr<const Photo> illustration() const override { return counted_; }
    ClassMap onIllustration(const ClassMap& labels) const override { return labels; }
    ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const override;

private:
    void readPixels(const PhotoInput* earlier, const std::stop_token& cancel);
    void applyAreas(const PhotoInput* earlier, const std::stop_token& cancel);
    void requirePixels() const;
    bool countsAllThatIsLabelled() const
    {
        return counted_->countedPixels() == labelled_->photo().countedPixels();
    }

    std::shared_ptr<const Image> image_;
    std::shared_ptr<const PhotoData> whole_;
    std::shared_ptr<const PhotoData> searched_;
    /// `searched_` as long as that covers all that counts, else `whole_`.
    std::shared_ptr<const PhotoData> labelled_;
    std::shared_ptr<const Photo> counted_;
    std::vector<AreaMask> masks_;
    std::vector<std::int64_t> areaSizes_;
    std::vector<ClassMap> truths_;
    mutable std::mutex histogramMutex_;
    mutable GreyHistogram greyHistogram_; ///< Empty until it is asked for.
    mutable std::mutex optimaMutex_;
    mutable std::map<int, GreyOptimum> greyOptima_;
};

} // namespace swarmseg
