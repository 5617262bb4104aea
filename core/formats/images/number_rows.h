#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace swarmseg {

/// A picture of numbers that may be larger than a class's id, row by row.
struct NumberRows {
    int width;
    int height;
    std::uint32_t highest;
    /// Is called on several threads.
    std::function<void(int y, std::span<std::uint32_t> numbers)> read;
};

} // namespace swarmseg
