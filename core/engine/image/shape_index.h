#pragma once

#include "core/engine/image/shapes.h"

#include <optional>

namespace swarmseg {

/// Tells which of some shapes lies at a pixel. They must not overlap.
class ShapeIndex {
public:
    struct Span {
        int begin;
        int end;
        std::uint32_t shape;
    };

    ShapeIndex() = default;
    explicit ShapeIndex(const Shapes& shapes);

    /// From left to right. Any `y` may be asked for.
    std::span<const Span> row(int y) const;
    /// Those that share a pixel with that run.
    std::span<const Span> along(PixelRun run) const;
    std::optional<std::uint32_t> at(int x, int y) const;

private:
    std::vector<Span> spans_;
    std::vector<std::size_t> rowStarts_{0};
};

} // namespace swarmseg
