#pragma once

#include "core/engine/table/table.h"

#include <vector>

namespace swarmseg {

/// The rows of a table as floats that keep their detail, whatever the offset, the unit and the largest cell.
struct TableCoordinates {
    std::vector<float> values; ///< Row after row.
    double unit;               ///< Their unit of length, in the table's.
};

TableCoordinates coordinatesOf(const Table& table);

/// Gives each column a mean of 0, and a standard deviation of 1 unless it is constant.
void standardizeColumns(Table& table);

} // namespace swarmseg
