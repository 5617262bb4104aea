#pragma once

#include "core/engine/image/raster.h"

#include <memory>
#include <variant>
#include <vector>

namespace swarmseg {

/// From 1; 0 is for what is left out.
using ClassId = std::uint16_t;

/// Which class each pixel shows as, and in which colour. It is a table over shared, immutable pieces, so
/// copying it or regrouping the pieces touches no pixel.
class ClassMap {
public:
    using Pieces = std::variant<std::shared_ptr<const Raster<std::uint8_t>>,
                                std::shared_ptr<const Raster<std::uint16_t>>>;

    ClassMap() = default;
    /// Piece n is class n, with the colour `colors[n - 1]`.
    ClassMap(Pieces pieces, std::vector<Color> colors);

    /// Class n becomes `newClasses[n]`, which has the colour `colors[newClasses[n] - 1]`.
    ClassMap regrouped(std::span<const ClassId> newClasses, std::vector<Color> colors) const;
    ClassMap recolored(std::vector<Color> colors) const;
    /// Each pixel becomes a square of `step` pixels.
    ClassMap enlarged(int step) const;

    bool operator==(const ClassMap&) const = default;

    int width() const;
    int height() const;
    int classCount() const { return static_cast<int>(colors_.size()); }
    const std::vector<Color>& colors() const { return colors_; }

    /// Whether regrouping has left pieces out.
    bool leavesOut() const;

    ClassId at(int x, int y) const;
    /// Row after row.
    std::vector<ClassId> all() const;
    /// The classes of the first `classes.size()` pixels of row `y`.
    void readRow(int y, std::span<ClassId> classes) const;
    /// The classes at the columns `xs` of row `y`.
    void readAt(int y, std::span<const int> xs, std::span<ClassId> classes) const;

private:
    Pieces pieces_;
    std::vector<ClassId> classOfPiece_;
    std::vector<Color> colors_;
    int step_ = 1;
    bool regrouped_ = false;
};

} // namespace swarmseg
