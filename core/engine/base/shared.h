#pragma once

#include <memory>

namespace swarmseg {

/// An immutable value that is cheap to copy, and quick to compare with its copies.
template <typename Value>
class Shared {
public:
    Shared() noexcept : value_(sharedDefault()) {}
    Shared(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

    const Value& operator*() const { return *value_; }
    const Value* operator->() const { return value_.get(); }
    bool operator==(const Shared& other) const { return value_ == other.value_ || *value_ == *other.value_; }

private:
    static const std::shared_ptr<const Value>& sharedDefault()
    {
        static const auto value = std::make_shared<const Value>();
        return value;
    }

    std::shared_ptr<const Value> value_;
};

} // namespace swarmseg
