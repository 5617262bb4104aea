#include "core/formats/counting/object_numbers.h"

#include <QFontMetricsF>

namespace swarmseg {

void paintObjectNumbers(QPainter& painter, const CountedObjects& objects, const QTransform& toPainter,
                        const QRectF& visible)
{
    const QFontMetricsF metrics(painter.font());
    const auto digits = static_cast<double>(QString::number(objects.count()).size());
    const QSizeF label(digits * metrics.horizontalAdvance('0'), metrics.height());
    // Numbers that covered more than a fifth of the picture would hide what they count.
    const QSizeF room = toPainter.mapRect(visible).size();
    const double fitting = room.width() * room.height() / (5 * label.width() * label.height());

    // Objects are in reading order, so none that begins below the visible rows can follow.
    std::vector<std::pair<std::size_t, QPointF>> shown;
    for (std::size_t index = 0;
         index < objects.count() &&
         objects.all->shapes[objects.shapeOfNumber[index]].front().y <= visible.bottom();
         ++index) {
        const Eigen::Vector2d centre = objects.all->centreOf(objects.shapeOfNumber[index]);
        if (visible.contains(centre.x(), centre.y())) {
            // Above an object that it would hide.
            const Box box = boxOf(objects.all->shapes[objects.shapeOfNumber[index]]);
            const QRectF outline = toPainter.mapRect(QRectF(box.left, box.top, box.width, box.height));
            const bool isTiny = std::max(outline.width(), outline.height()) < label.height();
            const QPointF middle = toPainter.map(QPointF(centre.x(), centre.y()));
            shown.emplace_back(index + 1,
                               isTiny ? QPointF(middle.x(), outline.top() - label.height() / 2) : middle);
        }
        if (static_cast<double>(shown.size()) > std::max(fitting, 1.0)) {
            return;
        }
    }
    for (const auto& [number, centre] : shown) {
        const QString text = QString::number(number);
        const QSizeF size(metrics.horizontalAdvance(text), metrics.capHeight());
        const QRectF box(centre - QPointF(size.width(), size.height()) / 2, size);
        painter.fillRect(box.adjusted(-1, -2, 1, 2), QColor(0, 0, 0, 130));
        painter.setPen(Qt::white);
        painter.drawText(box.bottomLeft(), text);
    }
}

} // namespace swarmseg
