#include "ui/canvas/scatter_axes.h"

#include "core/engine/render/scatter.h"

#include <QLineF>
#include <QLocale>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <vector>

namespace swarmseg {
namespace {

/// Round values between two ends, about `count` of them.
std::vector<double> ticksBetween(double first, double last, double count)
{
    const auto [low, high] = std::minmax(first, last);
    const double rough = (high - low) / std::max(count, 2.0);
    if (!std::isnormal(rough)) {
        return {};
    }
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const auto multiples = {1.0, 2.0, 5.0, 10.0};
    const double step =
        power * *std::min(std::ranges::lower_bound(multiples, rough / power), multiples.end() - 1);
    std::vector<double> ticks;
    for (auto number = std::llround(std::ceil(low / step)); static_cast<double>(number) * step <= high;
         ++number) {
        ticks.push_back(static_cast<double>(number) * step);
    }
    return ticks;
}

/// Along the bottom of the painter's frame, from x = `start` to `end`. `whole` is where the edges lie.
void paintAxis(QPainter& painter, const QString& title, std::array<double, 2> edges,
               std::array<double, 2> whole, double start, double end, double outward)
{
    const double line = painter.fontMetrics().height();
    const double perPixel = (edges[1] - edges[0]) / (whole[1] - whole[0]);
    const auto valueAt = [&](double x) { return edges[0] + (x - whole[0]) * perPixel; };
    const auto drawCentred = [&](double x, double lines, const QString& text) {
        painter.drawText(QRectF(x - 200, outward * lines * line - line / 2, 400, line), Qt::AlignCenter,
                         text);
    };
    painter.drawLine(QLineF(start, 0, end, 0));
    drawCentred((start + end) / 2, 1.6, title);
    for (const double tick :
         ticksBetween(valueAt(start + line), valueAt(end - line), (end - start) / (5 * line))) {
        const double x = whole[0] + (tick - edges[0]) / perPixel;
        painter.drawLine(QLineF(x, 0, x, -4 * outward));
        drawCentred(x, 0.6, QLocale().toString(tick, 'g', 6));
    }
}

} // namespace

void ScatterAxes::paint(QPainter& painter, const QRectF& picture, const QRectF& visible,
                        const QColor& ink) const
{
    const double margin = 2.2 * painter.fontMetrics().height();
    if (scatterMargin * picture.height() < 0.8 * margin) { // In so small a pane they would lie on the dots.
        return;
    }
    const QPointF origin(visible.left() + margin, visible.bottom() - margin);
    painter.save();
    painter.setPen(ink);
    painter.translate(0, origin.y());
    paintAxis(painter, titles[0], edges[0], {picture.left(), picture.right()}, origin.x(), visible.right(),
              1);
    painter.translate(origin.x(), -origin.y());
    painter.rotate(-90);
    paintAxis(painter, titles[1], edges[1], {-picture.top(), -picture.bottom()}, -origin.y(), -visible.top(),
              -1);
    painter.restore();
}

} // namespace swarmseg
