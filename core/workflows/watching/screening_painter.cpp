#include "core/workflows/watching/screening_painter.h"

#include "core/engine/base/numbers.h"
#include "core/engine/render/grid.h"
#include "core/formats/outlines/key_painter.h"

#include <QPainter>

namespace swarmseg {
namespace {

constexpr int panelGap = 6;

} // namespace

ScreeningPainter::ScreeningPainter(std::shared_ptr<const Screening> screening, QSize size,
                                   ScreeningStyle style)
    : screening_(std::move(screening)),
      style_(std::move(style)),
      still_(size * style_.pixelRatio, QImage::Format_RGB32)
{
    const QFontMetrics metrics(style_.font);
    const int line = metrics.height();
    const int stripHeight = std::max(5 * line, size.height() / (screening_->films.size() > 4 ? 6 : 4));
    strip_ = QRect(0, size.height() - stripHeight, size.width(), stripHeight)
                 .adjusted(panelGap, 0, -panelGap, -panelGap);
    curves_ = strip_.adjusted(metrics.horizontalAdvance("000%") + 2 * panelGap, line + 2 * panelGap,
                              -2 * panelGap, -line - 2);

    const auto& films = screening_->films;
    const int count = static_cast<int>(films.size());
    const int columns = bestColumns(count, FilmPainter::aspectOf(films.front()), size.width(), strip_.top(),
                                    2 * line + 2 * panelGap);
    const QSize cell((size.width() - panelGap) / columns,
                     (strip_.top() - panelGap) / ((count + columns - 1) / columns));
    films_.reserve(count);
    for (int index = 0; index < count; ++index) {
        const QPoint corner(panelGap + index % columns * cell.width(),
                            panelGap + index / columns * cell.height());
        films_.emplace_back(films[index], QRect(corner, cell - QSize(panelGap, panelGap)), style_);
        for (const Film::Frame& frame : films[index].frames) {
            highestDiversity_ = std::max(highestDiversity_, 5 * std::ceil(frame.diversity.value_or(0) / 5));
        }
    }

    still_.setDevicePixelRatio(style_.pixelRatio);
    still_.fill(style_.backdrop);
    QPainter painter(&still_);
    painter.setFont(style_.font);
    for (const FilmPainter& film : films_) {
        film.paintStill(painter);
    }
    paintCurves(painter);
}

QPointF ScreeningPainter::onCurves(double evaluations, double diversity) const
{
    return {curves_.left() + curves_.width() * evaluations / screening_->length(),
            curves_.bottom() - curves_.height() * diversity / highestDiversity_};
}

void ScreeningPainter::paintCurves(QPainter& painter) const
{
    const int line = painter.fontMetrics().height();
    const QRect heading = strip_.adjusted(panelGap, 2, -panelGap, 0);
    painter.fillRect(strip_, style_.panel);
    painter.setPen(style_.text);
    painter.drawText(heading, Qt::AlignTop, "Diversity: how far the agents lie from the best of them");
    painter.setPen(style_.faintText());
    painter.drawPolyline(QPolygonF({curves_.topLeft(), curves_.bottomLeft(), curves_.bottomRight()}));
    for (const double diversity : {0.0, highestDiversity_}) {
        painter.drawText(QRectF(strip_.left(), onCurves(0, diversity).y() - line / 2.0,
                                curves_.left() - strip_.left() - panelGap, line),
                         Qt::AlignRight | Qt::AlignVCenter, QString::fromStdString(toText(diversity)) + "%");
    }
    const QRectF below(curves_.bottomLeft(), QSizeF(curves_.width(), line + 2));
    painter.drawText(below, Qt::AlignLeft, "◆ the best so far");
    painter.drawText(below, Qt::AlignHCenter, QString::fromStdString(screening_->conditions));
    painter.drawText(below, Qt::AlignRight, QString::fromStdString(toText(screening_->length())));

    painter.setRenderHint(QPainter::Antialiasing);
    bool hasCurve = false;
    for (const Film& film : screening_->films) {
        QPolygonF curve;
        for (const Film::Frame& frame : film.frames) {
            if (frame.diversity) {
                curve.append(onCurves(frame.evaluations, *frame.diversity));
            }
        }
        if (!curve.isEmpty()) {
            hasCurve = true;
            painter.setPen(curvePenOf(film));
            painter.drawPolyline(curve);
        }
    }
    if (!hasCurve) {
        painter.drawText(curves_, Qt::AlignCenter, "A single agent has no diversity.");
    }
}

void ScreeningPainter::paintAt(QPainter& painter, double evaluations)
{
    painter.drawImage(0, 0, still_);
    painter.setFont(style_.font);
    painter.setRenderHint(QPainter::Antialiasing);
    for (FilmPainter& film : films_) {
        film.paintAt(painter, evaluations);
    }
    painter.setPen(style_.text);
    painter.drawLine(onCurves(evaluations, 0), onCurves(evaluations, highestDiversity_));
    painter.drawText(strip_.adjusted(panelGap, 2, -panelGap, 0), Qt::AlignTop | Qt::AlignRight,
                     QString("Evaluation %1").arg(static_cast<qint64>(evaluations)));
}

QImage ScreeningPainter::imageAt(double evaluations)
{
    QImage image(still_.size(), still_.format());
    QPainter painter(&image);
    paintAt(painter, evaluations);
    return image;
}

Animation animationOf(Screening screening, const std::stop_token& cancel)
{
    constexpr QSize size(1280, 720);
    constexpr int lastFrame = 120;
    const double length = screening.length();
    const auto painter = std::make_shared<ScreeningPainter>(std::make_shared<Screening>(std::move(screening)),
                                                            size, ScreeningStyle{fontOfHeight(14)});
    std::vector milliseconds(lastFrame, 80);
    milliseconds.push_back(2000);
    return {size, milliseconds, [=](int frame) {
                throwIfCancelled(cancel);
                return painter->imageAt(length * frame / lastFrame);
            }};
}

} // namespace swarmseg
