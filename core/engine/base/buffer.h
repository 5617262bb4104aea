#pragma once

#include "core/engine/base/memory.h"

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>

namespace swarmseg {

/// A large array that starts uninitialised, so the threads that fill it are the first to touch it.
template <typename T>
    requires std::is_trivially_destructible_v<T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : data_(static_cast<T*>(allocateAligned(size * sizeof(T)))), size_(size)
    {
    }

    std::size_t size() const { return data_ ? size_ : 0; }
    bool empty() const { return size() == 0; }
    T* data() { return data_.get(); }
    const T* data() const { return data_.get(); }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }
    std::span<T> span() { return {data(), size()}; }
    std::span<const T> span() const { return {data(), size()}; }

private:
    struct Free {
        void operator()(T* memory) const { std::free(memory); }
    };

    std::unique_ptr<T, Free> data_;
    std::size_t size_ = 0;
};

} // namespace swarmseg
