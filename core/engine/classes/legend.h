#pragma once

#include "core/engine/partition/partition.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// What a user has said about a class.
struct ClassStyle {
    std::string name = {};
    std::optional<Color> color = std::nullopt;
    bool leftOut = false;

    bool operator==(const ClassStyle&) const = default;
};

/// A class as one run shows it.
struct ShownClass {
    ClassId id = 0;
    ClassStyle style = {};
    Color color{};
    bool lasting = false;        ///< Else it is plain: just one cluster or region of this run.
    std::vector<int> units = {}; ///< Their indices.
    std::int64_t size = 0;
    /// The index of the cluster or region that it is, if it is all of one and no more.
    std::optional<int> part = std::nullopt;
    std::optional<Footprint> footprint = std::nullopt; ///< If it is made of pieces.
    std::vector<double> bandMeans = {};                ///< Once they are measured, unless it has no pixel.

    /// The user's name for it, else "Class 3" or "Region 3".
    std::string name() const;
};

/// The classes of one run.
struct Legend {
    std::vector<ShownClass> classes; ///< By rising id, left out or not. Ids may have gaps.
    std::vector<ClassId> selected = {};
    std::vector<AreaTally> areas = {}; ///< With a size for each of `classes`.
    bool ofRegions = false;
    std::vector<std::string> bandNames = {}; ///< Of those whose means are measured.
    PaintLayer paint = {}; ///< The corrections by hand, or selected objects. The sizes include them.

    /// Pixels that are in no class, and yet are part of what the shares are of.
    std::int64_t backdrop = 0;

    /// Null if it has no such class.
    const ShownClass* find(ClassId id) const;
    /// The pixels of all classes.
    std::int64_t size() const;
    /// Those that are not left out.
    std::vector<ShownClass> counted() const;
    /// The pixels of those: what the shares are of.
    std::int64_t countedSize() const;
    double share(const ShownClass& shown) const;
    /// The same classes, with the sizes that they have within one of `areas`.
    Legend within(const AreaTally& area) const;
    /// The class of each of that many units, by the unit's label; 0 for one that no class has.
    std::vector<ClassId> classOfUnits(std::size_t count) const;
    /// The class of each pixel. What is left out has 0.
    ClassMap labelsOf(const Partition& partition) const;
    /// Likewise, but a class that is left out keeps its pixels.
    ClassMap labelsWithLeftOut(const Partition& partition) const;
};

} // namespace swarmseg
