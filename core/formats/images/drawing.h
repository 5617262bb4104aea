#pragma once

#include "core/formats/files/output_file.h"

#include <QImage>
#include <QPen>
#include <QPicture>
#include <array>

namespace swarmseg {

/// A recorded plot or figure. Only the window's thread can draw a plot, but any can turn the record into a
/// file.
struct Drawing {
    std::string name;
    QSize size;
    QPicture picture;

    QSize pixels = {}; ///< Of its picture, unless that is just twice its size.

    /// At twice its size, on white.
    QImage toImage() const;
    QByteArray toSvg() const;
};

/// Curves differ by their dashes as well as by their colours.
inline QPen curvePen(const QColor& color, std::size_t style)
{
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return {color, 1.8, dashes.at(style % dashes.size())};
}

/// Throws `InvalidSetting` unless `writeDrawing` can write under that name.
void checkDrawingName(const Path& file);
/// As PNG, SVG or PDF, by the name's ending.
void writeDrawing(const Path& file, const Drawing& drawing);

} // namespace swarmseg
