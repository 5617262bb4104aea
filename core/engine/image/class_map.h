#pragma once

#include "core/engine/image/paint_layer.h"
#include "core/engine/image/raster.h"

#include <memory>
#include <variant>
#include <vector>

namespace swarmseg {

/// Which class each pixel shows as, and in which colour. It is a table over shared, immutable pieces, so
/// copying it or regrouping the pieces touches no pixel.
class ClassMap {
public:
    using Pieces = std::variant<std::shared_ptr<const Raster<std::uint8_t>>,
                                std::shared_ptr<const Raster<std::uint16_t>>>;

    ClassMap() = default;
    /// Piece n is class n, with the colour `colors[n - 1]`.
    ClassMap(Pieces pieces, std::vector<Color> colors);

    /// No pixel has a class, but each can be painted.
    static ClassMap blank(int width, int height);

    /// Class n becomes `newClasses[n]`, which has the colour `colors[newClasses[n] - 1]`.
    ClassMap regrouped(std::span<const ClassId> newClasses, std::vector<Color> colors) const;
    ClassMap recolored(std::vector<Color> colors) const;
    /// Each pixel becomes a square of `step` pixels.
    ClassMap enlarged(int step) const;
    /// Paint of class n shows as `classOfPaint[n]`, on every pixel that has a piece.
    ClassMap withPaint(PaintLayer paint, std::vector<ClassId> classOfPaint) const;
    ClassMap withPaint(const PaintLayer& paint) const { return withPaint(paint, classOfPaint_); }

    const PaintLayer& paint() const { return paint_; }
    bool operator==(const ClassMap&) const = default;

    int width() const;
    int height() const;
    int classCount() const { return static_cast<int>(colors_.size()); }
    const std::vector<Color>& colors() const { return colors_; }

    /// Whether regrouping or painting has left pixels out.
    bool leavesOut() const;
    /// None unless the two differ in nothing but their paint.
    std::optional<Interval> rowsRepaintedSince(const ClassMap& earlier) const;

    ClassId at(int x, int y) const;
    /// Row after row.
    std::vector<ClassId> all() const;
    /// The classes of `classes.size()` pixels of row `y`, from column `left` on.
    void readRow(int y, std::span<ClassId> classes, int left = 0) const;
    /// The classes at the columns `xs` of row `y`. The columns must not fall.
    void readAt(int y, std::span<const int> xs, std::span<ClassId> classes) const;

private:
    ClassId classOf(const PaintLayer::Span& span) const
    {
        return span.id < classOfPaint_.size() ? classOfPaint_[span.id] : 0;
    }

    Pieces pieces_;
    PaintLayer paint_;
    std::vector<ClassId> classOfPaint_;
    std::vector<ClassId> classOfPiece_;
    std::vector<Color> colors_;
    int step_ = 1;
    bool regrouped_ = false;
};

} // namespace swarmseg
