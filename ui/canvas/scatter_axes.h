#pragma once

#include <QColor>
#include <QRectF>
#include <QString>

#include <array>

class QPainter;

namespace swarmseg {

/// The axes of a table's dots.
struct ScatterAxes {
    std::array<QString, 2> titles; ///< Across, and up.
    /// For each, the values at the first and the last edge of the picture.
    std::array<std::array<double, 2>, 2> edges;

    /// `picture` is where all the dots lie, and `visible` what can be seen of that.
    void paint(QPainter& painter, const QRectF& picture, const QRectF& visible, const QColor& ink) const;
};

} // namespace swarmseg
