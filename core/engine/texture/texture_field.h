#pragma once

#include "core/engine/base/shared.h"
#include "core/engine/image/photo.h"
#include "core/engine/texture/texture_axes.h"

#include <array>
#include <span>

namespace swarmseg {

struct CellGrid;

/// The texture at each pixel of a photo. It is even within a texture and steps at its border, so that no
/// blend of two passes for a third. Immutable.
class TextureField {
public:
    using Point = std::array<float, TextureAxes::count>;

    /// Only a recipe that was made on a far smaller photo can ask for more.
    static constexpr int maxCells = 1'200'000;

    /// Along axes that suit the photo. Some pixel must count.
    explicit TextureField(const Photo& photo);
    /// Along the given ones. Throws `Failure` beyond `maxCells`.
    TextureField(const Photo& photo, Shared<TextureAxes> axes);
    /// For one row of pixels that were gathered from other fields.
    TextureField(std::vector<Point> points, Shared<TextureAxes> axes);

    const Shared<TextureAxes>& axes() const { return axes_; }

    /// The points of pixels in row `y`, from column `left` on and `step` apart.
    void readRow(int y, int left, int step, std::span<const Point*> points) const;
    const Point& at(int x, int y) const;

private:
    void measure(const CellGrid& energies);

    Shared<TextureAxes> axes_;
    int cellSide_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Point> cells_;
};

} // namespace swarmseg
