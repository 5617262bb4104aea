#pragma once

#include <cstddef>
#include <type_traits>

namespace swarmseg {

/// The number of axes that the loops are unrolled for, because most runs have it: a place and a colour.
using UnrolledDimensions = std::integral_constant<std::size_t, 5>;

/// Calls `work` with `dimensions`, as a constant if the loops are unrolled for it.
template <typename Work>
auto withDimensions(std::size_t dimensions, const Work& work)
{
    return dimensions == UnrolledDimensions::value ? work(UnrolledDimensions()) : work(dimensions);
}

} // namespace swarmseg
