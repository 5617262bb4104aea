#include "ui/plots/chart_view.h"

#include "ui/plots/chart_plotter.h"

#include <QPainter>
#include <QTextLayout>

#include <qcustomplot.h>

namespace swarmseg {

namespace {

QString brokenIntoLines(const QString& text, const QFont& font, int width)
{
    QTextLayout layout(text, font);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines.append(text.mid(line.textStart(), line.textLength()).trimmed());
    }
    layout.endLayout();
    return lines.join('\n');
}

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), plot_(new QCustomPlot(this)), tracer_(new QCPItemTracer(plot_))
{
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    prepareForCharts(*plot_);
    tracer_->setStyle(QCPItemTracer::tsCircle);
    tracer_->setSize(11);
    tracer_->setLayer("overlay");
    tracer_->setVisible(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    QSizePolicy policy = plot_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    plot_->setSizePolicy(policy);
    redraw();
}

void ChartView::setChart(Chart chart)
{
    if (chart != chart_) {
        endScrubbing();
        chart_ = std::move(chart);
        redraw();
    }
}

void ChartView::setPlaceholder(const QString& text)
{
    placeholder_ = text;
    update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    if (chart_.series.empty()) {
        QPainter painter(this);
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

void ChartView::enableScrubbing()
{
    scrubbable_ = true;
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SplitHCursor);
}

QPoint ChartView::positionOf(std::size_t series, std::size_t point) const
{
    const Series& curve = chart_.series[series];
    return QPointF(plot_->xAxis->coordToPixel(curve.x[point]), plot_->yAxis->coordToPixel(curve.y[point]))
        .toPoint();
}

QSize ChartView::usualSizeOf(const Chart& chart)
{
    const int rows = static_cast<int>(chart.x.categories.size());
    return {1520, rows > 0 ? 260 + 68 * std::max(rows, 4) : 880};
}

Drawing ChartView::record(const std::string& name, const Chart& chart, const PlotLayout& layout)
{
    const QSize pixels(layout.width.value_or(usualSizeOf(chart).width()),
                       layout.height.value_or(usualSizeOf(chart).height()));
    Drawing drawing{name, pixels / 2, QPicture(), pixels};
    QFont font = QApplication::font();
    font.setPixelSize(13);
    QCustomPlot plot;
    prepareForCharts(plot);
    plot.setLocale(QLocale::c()); // A file has the same numbers wherever it is made.
    plotChart(plot, chart, QPalette(Qt::white, Qt::white), font);
    if (const QString text = printableText(layout.title.value_or(chart.title)).trimmed(); !text.isEmpty()) {
        font.setBold(true);
        // Above the legend too, so that it has the whole width.
        auto* title = new QCPTextElement(&plot, brokenIntoLines(text, font, drawing.size.width() - 8), font);
        title->setMargins({0, 8, 0, 0});
        auto* below = new QCPLayoutGrid;
        for (int column = 0; column < plot.plotLayout()->columnCount(); ++column) {
            below->addElement(0, column, plot.plotLayout()->element(0, column));
        }
        below->setColumnStretchFactors(plot.plotLayout()->columnStretchFactors());
        below->setColumnSpacing(0);
        plot.plotLayout()->simplify();
        plot.plotLayout()->addElement(0, 0, title);
        plot.plotLayout()->addElement(1, 0, below);
    }

    QCPPainter painter(&drawing.picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, drawing.size.width(), drawing.size.height());
    painter.end();
    return drawing;
}

void ChartView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        redraw();
    }
    QWidget::changeEvent(event);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (curveCount() == 0) {
        return;
    }
    const auto distance = [&](std::size_t series) {
        const int x = event->pos().x();
        const int beyondEnd = std::max(0, x - positionOf(series, chart_.series[series].x.size() - 1).x());
        return std::abs(positionOf(series, pointAt(series, x)).y() - event->pos().y()) + beyondEnd;
    };
    std::size_t nearest = 0;
    for (std::size_t series = 1; series < curveCount(); ++series) {
        nearest = distance(series) < distance(nearest) ? series : nearest;
    }
    scrubTo(nearest, pointAt(nearest, event->pos().x()));
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    if (scrubbed_) {
        scrubTo(scrubbed_->first, pointAt(scrubbed_->first, event->pos().x()));
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    endScrubbing();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const std::size_t count = curveCount();
    if (count == 0 || key < Qt::Key_Left || key > Qt::Key_Down) {
        endScrubbing();
        QWidget::keyPressEvent(event);
        return;
    }
    const auto [series, point] = scrubbed_.value_or(std::pair(0, 0));
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        scrubTo((series + (key == Qt::Key_Down ? 1 : count - 1)) % count, 0);
    } else if (key == Qt::Key_Right && scrubbed_) {
        scrubTo(series, std::min(point + 1, chart_.series[series].x.size() - 1));
    } else {
        scrubTo(series, point > 0 ? point - 1 : 0);
    }
}

void ChartView::focusOutEvent(QFocusEvent* /*event*/)
{
    endScrubbing();
}

void ChartView::redraw()
{
    QFont small = font();
    small.setPointSizeF(0.9 * small.pointSizeF());
    plotChart(*plot_, chart_, palette(), small);
    setAccessibleName(QString::fromStdString(chart_.title));
    plot_->setVisible(!chart_.series.empty());
    if (!chart_.series.empty()) {
        plot_->replot(QCustomPlot::rpQueuedReplot);
    }
}

std::size_t ChartView::curveCount() const
{
    const auto isCurve = [&](const Series& series) {
        return scrubbable_ && series.colors.empty() && !series.x.empty();
    };
    return std::ranges::find_if_not(chart_.series, isCurve) - chart_.series.begin();
}

std::size_t ChartView::pointAt(std::size_t series, int x) const
{
    const auto& xs = chart_.series[series].x;
    // A step holds until the next; on a line the nearest point counts.
    const double lead =
        chart_.series[series].kind == Series::Kind::Line && xs.size() > 1 ? (xs[1] - xs[0]) / 2 : 0;
    const auto after = std::ranges::upper_bound(xs, plot_->xAxis->pixelToCoord(x + 1) + lead);
    return std::max<std::ptrdiff_t>(0, after - xs.begin() - 1);
}

void ChartView::scrubTo(std::size_t series, std::size_t point)
{
    if (std::exchange(scrubbed_, std::pair(series, point)) == std::pair(series, point)) {
        return;
    }
    const Series& curve = chart_.series[series];
    tracer_->position->setCoords(curve.x[point], curve.y[point]);
    tracer_->setBrush(toQColor(curve.color));
    tracer_->setPen(QPen(palette().text(), 1.5));
    tracer_->setVisible(true);
    tracer_->layer()->replot();
    Q_EMIT scrubbed(series, point);
}

void ChartView::endScrubbing()
{
    if (std::exchange(scrubbed_, std::nullopt)) {
        tracer_->setVisible(false);
        tracer_->layer()->replot();
        Q_EMIT scrubbingEnded();
    }
}

} // namespace swarmseg
