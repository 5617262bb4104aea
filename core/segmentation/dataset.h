#pragma once

#include "core/features/feature_space.h"
#include "core/features/summary_size.h"
#include "core/image/class_map.h"
#include "core/segmentation/segmentation.h"
#include "core/segmentation/settings.h"

#include <filesystem>
#include <stop_token>

namespace swarmseg {

struct Summary;
class PhotoData;
class TableData;

struct CentreList {
    std::vector<float> values; ///< One centre after another.
    /// A table multiplies each axis by these before it measures; empty if all count alike.
    std::vector<float> axisScales = {};
};

/// Something to cluster. Safe to use from several threads.
class Dataset {
public:
    virtual ~Dataset() = default;

    /// Each is null for the other kind.
    virtual const PhotoData* asPhoto() const { return nullptr; }
    virtual const TableData* asTable() const { return nullptr; }
    bool isPhoto() const { return asPhoto() != nullptr; }

    /// The known classes, laid out as the labels of a result are.
    virtual std::optional<ClassMap> truth() const { return std::nullopt; }

    /// Where it was read from; empty if from nowhere.
    virtual const std::filesystem::path& file() const = 0;

    /// What the user should know about how it was read; mostly empty.
    virtual std::string notice() const = 0;

    /// How many pixels, or rows, count.
    virtual std::int64_t size() const = 0;

    /// Has fewer than `k` points only if the data has no more distinct ones.
    virtual std::shared_ptr<const Summary> summary(const FeatureSpace& space,
                                                   const SummarySize& size) const = 0;

    /// The exact pass: gives everything to its nearest centre. A photo is then cleaned up.
    virtual Segmentation assign(const Settings& settings, const CentreList& centres,
                                const std::stop_token& cancel) const = 0;

    /// What people see of the data, and of a result on it.
    virtual std::shared_ptr<const Photo> picture() const = 0;
    virtual ClassMap classMap(const Segmentation& segmentation) const = 0;

    /// A quick and coarse `classMap` of `assign`.
    virtual ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const = 0;
};

} // namespace swarmseg
