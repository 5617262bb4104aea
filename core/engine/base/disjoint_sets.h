#pragma once

#include "core/engine/base/buffer.h"

#include <algorithm>
#include <cstdint>

namespace swarmseg {

/// Union-find with a size for each set. The root of a set is its lowest member, so the outcome does not
/// depend on the order of the unions, and threads may work on separate ranges.
class DisjointSets {
public:
    using Index = std::uint32_t;

    DisjointSets() = default;
    /// Each member must be `start`ed before use.
    explicit DisjointSets(Index count) : parents_(count), sizes_(count) {}

    void start(Index member, std::int64_t size)
    {
        parents_[member] = member;
        sizes_[member] = static_cast<std::int32_t>(size);
    }

    Index find(Index member)
    {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    /// Takes two roots, and gives the new one.
    Index unite(Index first, Index second)
    {
        const auto [root, other] = std::minmax(first, second);
        if (root != other) {
            parents_[other] = root;
            sizes_[root] += sizes_[other];
        }
        return root;
    }

    std::int64_t size(Index root) const { return sizes_[root]; }

    /// Makes every `parent` a root, until the next union.
    void flatten()
    {
        for (Index& parent : parents_.span()) {
            parent = parents_[parent];
        }
    }

    Index parent(Index member) const { return parents_[member]; }

private:
    Buffer<Index> parents_;
    Buffer<std::int32_t> sizes_;
};

} // namespace swarmseg
