#pragma once

#include "core/engine/base/key.h"
#include "core/engine/image/class_map.h"
#include "core/engine/metrics/part.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

/// The smallest thing that can be given to a class: a cluster, or one piece of a region.
struct Unit {
    Key key;  ///< The same in every run that has this unit.
    int part; ///< The index of the cluster or region that it belongs to.
    std::int64_t size;
    bool pinned = false;
    std::optional<Footprint> footprint = std::nullopt; ///< Of a piece.
};

/// What lies within one named area.
struct AreaTally {
    std::string name;
    bool excluded = false;
    std::int64_t pixels = 0;              ///< All that it covers, counted or not.
    std::vector<std::int64_t> sizes = {}; ///< The counted pixels of each unit or, in a legend, of each class.
    std::vector<std::vector<double>> bandMeans = {}; ///< In a legend, of each class, once they are measured.
};

/// What a method finds: a label for every pixel or row, and statistics that cover them all.
struct Partition {
    ClassMap labels; ///< Label 1 is the first part, and is in its colour. A table's are one row.
    std::vector<Part> parts;
    std::vector<Unit> units = {};
    ClassMap unitLabels = {}; ///< Label 1 is the first unit.
    /// Likewise, but also on the pixels that were labelled and do not count.
    ClassMap uncroppedUnitLabels = {};
    std::vector<AreaTally> areas = {};

    /// Makes each part one unit. `keys` has one for each.
    static Partition ofClusters(const ClassMap& labels, std::vector<Part> parts, std::span<const Key> keys);

    int k() const { return static_cast<int>(parts.size()); }
    /// Whether its parts are connected areas made of pieces, and not clusters.
    bool hasRegions() const { return !parts.empty() && parts.front().footprint; }
    /// Taught classes and selected objects have none.
    bool hasCentres() const { return !parts.empty() && !parts.front().centre.empty(); }
    std::vector<Color> colors() const;
    /// The centres, one after another.
    std::vector<float> centres() const;
    /// How many pixels count.
    std::int64_t size() const;
    double share(const Part& part) const;
    double sse() const;
    double mse() const;
    /// The mean distance from a pixel to its centre.
    double intra() const;
    /// The mean distance between two centres; none for a single part.
    std::optional<double> inter() const;
};

} // namespace swarmseg
