#pragma once

#include <vector>

namespace swarmseg {

/// For each row of a square matrix a column of its own, at the least total cost.
std::vector<std::size_t> cheapestAssignment(const std::vector<std::vector<double>>& costs);

} // namespace swarmseg
