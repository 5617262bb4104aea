#pragma once

#include "core/engine/image/class_map.h"

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace swarmseg {

/// Colours that stand for classes. They are compared in Lab, where a shaded green is still far from a brown.
class Examples {
public:
    struct Match {
        ClassId id = 0;
        double squaredDistance = std::numeric_limits<double>::infinity();
    };

    void add(ClassId id, std::span<const Color> colors);
    /// Among those of every class, or of `only` one.
    Match nearestTo(Color color, std::optional<ClassId> only = std::nullopt) const;

private:
    std::vector<std::pair<ClassId, std::array<float, 3>>> examples_;
};

} // namespace swarmseg
