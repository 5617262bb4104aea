#pragma once

#include <cstddef>

namespace swarmseg {

/// Throws `std::bad_alloc` unless there is room for `bytes` and some to spare. A thread's stack, GLib and
/// oneTBB cannot report a lack of memory, so it must be the large request that fails.
void requireRoom(std::size_t bytes);

/// Memory aligned for any vector type, to be released with `std::free`. Throws `std::bad_alloc`.
void* allocateAligned(std::size_t bytes);

} // namespace swarmseg
