#include "ui/widgets/histogram_view.h"

#include <QColor>
#include <QLineF>
#include <QMouseEvent>
#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QRectF>
#include <algorithm>
#include <cmath>

namespace swarmseg {

HistogramView::HistogramView(QWidget* parent) : QWidget(parent)
{
    setFixedHeight(3 * fontMetrics().height());
    setCursor(Qt::SizeHorCursor);
    setAccessibleName(tr("Histogram of the band"));
    setToolTip(tr("How often each value occurs, on a logarithmic scale. Drag an end of the range."));
}

void HistogramView::display(const std::vector<double>& values, ValueRange range)
{
    // Room to drag outward, but not so much that one hot pixel squeezes the rest into a bar.

    const auto [least, most] =
        values.empty() ? std::ranges::minmax({range.low, range.high}) : std::ranges::minmax(values);
    const double margin = range.span() / 20;
    display(values, range,
            {std::clamp(least, range.low - range.span(), range.low) - margin,
             std::clamp(most, range.high, range.high + range.span()) + margin});
}

void HistogramView::display(const std::vector<double>& values, ValueRange range, ValueRange axis)
{
    const int bins = std::clamp(3 * static_cast<int>(std::sqrt(values.size())), 24, 96);
    range_ = range;
    axis_ = axis;
    counts_.assign(bins, 0);
    for (const double value : values) {
        ++counts_[static_cast<std::size_t>(
            std::clamp(bins * (value - axis_.low) / axis_.span(), 0.0, bins - 1.0))];
    }
    update();
}

double HistogramView::placeOf(double value) const
{
    return width() * (value - axis_.low) / axis_.span();
}

void HistogramView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    QColor tint = palette().highlight().color();
    tint.setAlpha(40);
    painter.fillRect(QRectF(QPointF(placeOf(range_.low), 0), QPointF(placeOf(range_.high), height())), tint);
    const double tallest = std::log1p(counts_.empty() ? 1 : std::max(1, std::ranges::max(counts_)));
    const double barWidth = width() / static_cast<double>(std::max<std::size_t>(counts_.size(), 1));
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        const double bar = (height() - 2) * std::log1p(counts_[bin]) / tallest;
        painter.fillRect(QRectF(static_cast<double>(bin) * barWidth, height() - bar, barWidth, bar),
                         palette().placeholderText());
    }
    painter.setPen(QPen(palette().highlight(), 2));
    for (const double end : {range_.low, range_.high}) {
        painter.drawLine(QLineF(placeOf(end), 0, placeOf(end), height()));
    }
}

void HistogramView::mousePressEvent(QMouseEvent* event)
{
    dragsLow_ = event->position().x() < placeOf(std::midpoint(range_.low, range_.high));
    mouseMoveEvent(event);
}

void HistogramView::mouseMoveEvent(QMouseEvent* event)
{
    // In round steps, so that the fields show short numbers.
    const double step = std::pow(10, std::floor(std::log10(axis_.span() / width())));
    const double value =
        step *
        std::round((axis_.low + axis_.span() * std::clamp(event->position().x() / width(), 0.0, 1.0)) / step);
    range_ = dragsLow_ ? ValueRange{std::min(value, range_.high - step), range_.high}
                       : ValueRange{range_.low, std::max(value, range_.low + step)};
    update();
    Q_EMIT endDragged(dragsLow_, dragsLow_ ? range_.low : range_.high);
}

void HistogramView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    Q_EMIT rangeChosen(range_);
}

} // namespace swarmseg
