#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/classes/scale.h"
#include "core/engine/counting/count_plan.h"
#include "core/engine/image/shape_index.h"
#include "core/engine/marks/area_mask.h"

#include <Eigen/Core>
#include <stop_token>

namespace swarmseg {

/// One thing that is measured of each object.
struct ObjectColumn {
    std::string name;    ///< In files and in limits: "min_feret".
    std::string caption; ///< In the window.
    std::string unit;    ///< Empty for a ratio or a band's value.

    /// "Area (µm²)"
    std::string heading() const { return unit.empty() ? caption : caption + " (" + unit + ")"; }
};

/// For a new scale, by which each length is `factor` times as many units. The limits then hold back the same
/// objects.
void rescaleLimits(CountPlan& plan, double factor);

/// What objects are measured on.
struct Specimen {
    std::shared_ptr<const Photo> photo;
    std::optional<Scale> scale = std::nullopt;
    double pixelAspect = 1; ///< A pixel's width over its height.
    std::span<const AreaMask> areas = {};
    /// The classes whose shares within the objects are wanted, and the labels that have them.
    std::vector<std::pair<ClassId, std::string>> classes = {};
    ClassMap labels = {};
};

/// Objects with their measures, whether they count or not.
struct MeasuredObjects {
    /// Whether each object has its centre in a named area.
    struct AreaMembers {
        std::string name;
        std::vector<bool> holds;
    };

    MeasuredObjects(Shapes found, const Specimen& specimen, const std::stop_token& cancel = {});

    std::optional<Eigen::Index> columnNamed(std::string_view name) const;
    /// In pixels.
    Eigen::Vector2d centreOf(std::size_t object) const;

    Shapes shapes;
    ShapeIndex index;
    std::string unit; ///< Of lengths: that of the scale, or "px".
    std::vector<ObjectColumn> columns;
    Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> values; ///< A row for each shape.
    std::vector<AreaMembers> areas;
};

} // namespace swarmseg
