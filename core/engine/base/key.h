#pragma once

#include <cstdint>

namespace swarmseg {

/// Names a thing by what it is made of, the same on every machine. It has 48 bits, so JSON holds it exactly.
using Key = std::int64_t;

/// Hashes numbers into a key, by FNV-1a on their bytes from the lowest up.
class KeyBuilder {
public:
    /// `kind` keeps the keys of different kinds of thing apart.
    explicit KeyBuilder(char kind) { add(kind); }

    KeyBuilder& add(std::uint64_t number)
    {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            hash_ = (hash_ ^ (number >> shift & 0xFFU)) * 0x100'0000'01B3;
        }
        return *this;
    }

    Key key() const { return static_cast<Key>(hash_ >> 16U); }

private:
    std::uint64_t hash_ = 0xCBF2'9CE4'8422'2325;
};

} // namespace swarmseg
