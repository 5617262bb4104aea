#include "core/engine/base/memory.h"

#include <cstdlib>
#include <new>
#include <sys/mman.h>

namespace swarmseg {

void requireRoom(std::size_t bytes)
{
    const std::size_t wanted = bytes + (std::size_t{64} << 20);
    void* probe = mmap(nullptr, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED) {
        throw std::bad_alloc();
    }
    munmap(probe, wanted);
}

void* allocateAligned(std::size_t bytes)
{
    constexpr std::size_t cacheLine = 64;
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    // Clearing a huge page takes long too, so a few of them do not pay.
    const std::size_t alignment = bytes >= 4 * hugePage ? hugePage : cacheLine;
    const std::size_t padded = (bytes / alignment + 1) * alignment;
    if (bytes >= hugePage) {
        requireRoom(padded);
    }
    void* memory = std::aligned_alloc(alignment, padded);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
#ifdef MADV_HUGEPAGE
    // Faulting in a label map 4 KiB at a time costs a good part of computing it.
    if (alignment == hugePage) {
        madvise(memory, padded, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

} // namespace swarmseg
