#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/photo.h"
#include "core/engine/table/table.h"

#include <memory>

namespace swarmseg {

/// The share of the picture at each end of an axis that has no dots, and so has room for the numbers.
inline constexpr double scatterMargin = 0.08;

/// The rows of a table as dots along its first two principal components.
struct Scatter {
    std::shared_ptr<const Photo> picture; ///< Dots in the colours of their known classes, on nothing.
    std::shared_ptr<const Raster<std::uint16_t>> dots; ///< Which dot each pixel shows, from 1.
    std::vector<int> rowOfDot;                         ///< A long table is thinned.
    std::array<double, 2> explained;                   ///< Each component's share of the variance.

    /// For each component, its values at the picture's first and last edge: left and right, top and bottom.
    std::array<std::array<double, 2>, 2> edges;

    /// Each dot in the class of its row. `rows` is one row of labels.
    ClassMap dotsOf(const ClassMap& rows) const;
};

Scatter scatterOf(const Table& table);

} // namespace swarmseg
