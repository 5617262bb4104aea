#include "core/formats/outlines/outline_sheet.h"

#include "core/engine/base/errors.h"
#include "core/engine/outlines/class_curves.h"
#include "core/engine/outlines/inner_disc.h"
#include "core/engine/outlines/paintable.h"
#include "core/formats/outlines/key_painter.h"

#include <QFontMetricsF>
#include <QPainterPath>

namespace swarmseg {
namespace {

QPainterPath painterPathOf(const CurvePath& curves, double scale)
{
    QPainterPath path;
    const auto pointOf = [&](const CurvePath::Point& point) {
        return QPointF(static_cast<double>(point[0]), static_cast<double>(point[1])) * scale /
               CurvePath::stepsPerPixel;
    };
    curves.forEachStep([&](CurvePath::Verb verb, std::span<const CurvePath::Point> points) {
        if (verb == CurvePath::Verb::Cubic) {
            path.cubicTo(pointOf(points[0]), pointOf(points[1]), pointOf(points[2]));
        } else {
            verb == CurvePath::Verb::Move ? path.moveTo(pointOf(points[0])) : path.lineTo(pointOf(points[0]));
        }
    });
    return path;
}

void paintAreaNumber(QPainter& painter, ClassId id, const InnerDisc& disc, double scale)
{
    const QString number = QString::number(id);
    const double fitting = disc.radius * scale * (number.size() > 1 ? 1.4 : 2);
    painter.setFont(fontOfHeight(std::clamp(static_cast<int>(fitting), 7, 15)));
    const QFontMetricsF metrics(painter.font());
    painter.drawText(scale * QPointF(disc.x, disc.y) +
                         QPointF(-metrics.horizontalAdvance(number), metrics.capHeight()) / 2,
                     number);
}

} // namespace

Drawing outlineSheetOf(const ClassMap& classes, const Legend& legend, double tolerance,
                       const std::stop_token& cancel)
{
    constexpr int longerSide = 1400;
    constexpr int margin = 24;
    constexpr int keyWidth = 300;
    constexpr int roomForNumber = 5; // The radius of a disc, in the sheet's units.
    const ClassMap paintable = paintableOf(classes, longerSide, roomForNumber, cancel);
    const double scale = 1.0 * longerSide / std::max(paintable.width(), paintable.height());
    const QSize size = (QSizeF(paintable.width(), paintable.height()) * scale).toSize();
    const auto runs = runsOfClasses(paintable);
    std::vector<KeyEntry> key;
    for (const ShownClass& shown : legend.counted()) {
        if (!runs[shown.id].empty()) {
            key.push_back({QRgb{packed(shown.color)},
                           QString("%1  %2").arg(shown.id).arg(printableText(shown.style.name)),
                           toHex(shown.color).c_str()});
        }
    }
    const int height = std::max(size.height(), heightOfKey(key.size()));

    Drawing sheet{"Outline sheet", {size.width() + keyWidth + 3 * margin, height + 2 * margin}, QPicture()};
    QPainter painter(&sheet.picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, sheet.size), Qt::white);
    painter.translate(margin, margin);
    const ClassCurves curves =
        curvesOf(TraceableLabels(paintable, TraceableLabels::Purpose::Drawing, cancel), tolerance, cancel);
    for (const CurvePath& part : curves | std::views::drop(1) | std::views::join) {
        painter.strokePath(painterPathOf(part, scale),
                           QPen(Qt::black, 0.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    painter.setPen(QColor(0x50, 0x50, 0x50));
    for (std::size_t id = 1; id < runs.size(); ++id) {
        const Shapes areas = componentsOf(runs[id], Connectivity::Sides);
        for (const Shape area : areas.all()) {
            throwIfCancelled(cancel);
            paintAreaNumber(painter, static_cast<ClassId>(id), innerDiscOf(area), scale);
        }
    }
    paintKey(painter, QRectF(size.width() + margin, 0, keyWidth, height), key);
    painter.end();
    return sheet;
}

} // namespace swarmseg
