#pragma once

#include "core/engine/image/bands.h"
#include "core/engine/image/paint_layer.h"
#include "core/engine/optimizers/parameters.h"

#include <limits>
#include <set>

namespace swarmseg {

/// How pixels become objects. Sizes are shares of the typical object, so they suit any magnification.
struct ObjectRules {
    enum class Shade { Either, Light, Dark };
    enum class Edge { DropSlivers, Keep, Drop };

    /// The options, the rows in the window and the keys in a project follow from these.
    static std::span<const Parameter> parameters();

    ParameterValues chosen = {}; ///< Those that differ from their defaults.

    bool operator==(const ObjectRules&) const = default;

    double valueOf(const Parameter& parameter) const;
    /// Throws `InvalidSetting`.
    void set(const Parameter& parameter, double value);

    Shade shade() const;
    /// 0 parts nothing, and 1 is the default.
    double splitting() const;
    double largestHole() const;
    double smallestObject() const;
    Edge edge() const;
    /// In pixels; none if it is to be found.
    std::optional<double> typicalArea() const;
};

/// What to count, on every photo of a project.
struct CountPlan {
    /// In place of a class: all objects that the user has selected.
    static constexpr ClassId selectedObjects = 0;
    static constexpr ValueRange noLimit{-std::numeric_limits<double>::infinity(),
                                        std::numeric_limits<double>::infinity()};

    std::set<ClassId> classes = {}; ///< Taken as one. With none, it is what stands out from the backdrop.
    ObjectRules rules = {};
    /// By the name of a column of the table: objects beyond the range do not count. Either end may be
    /// infinite.
    std::map<std::string, ValueRange> limits = {};

    bool operator==(const CountPlan&) const = default;
};

/// From "area=20..300", "area=20.." or "solidity=..0.9". Throws `InvalidSetting`.
std::pair<std::string, ValueRange> parseLimit(std::string_view text);
std::string limitText(const std::string& column, ValueRange range);

} // namespace swarmseg
