#include "ui/plots/chart_plotter.h"

#include "core/formats/images/drawing.h"
#include <qcustomplot.h>

namespace swarmseg {
namespace {

/// A scatter in which each point has its own colour.
class ColoredDots : public QCPCurve {
public:
    ColoredDots(QCustomPlot& plot, Series series, const QPalette& palette)
        : QCPCurve(plot.xAxis, plot.yAxis), series_(std::move(series)), ring_(palette.text().color())
    {
        setData({series_.x.begin(), series_.x.end()}, {series_.y.begin(), series_.y.end()});
    }

protected:
    void draw(QCPPainter* painter) override
    {
        const bool large = series_.kind == Series::Kind::Markers;
        painter->setAntialiasing(large);
        painter->setPen(QPen(ring_, 1.5));
        for (std::size_t i = 0; i < series_.x.size(); ++i) {
            const QPointF at = coordsToPixels(series_.x[i], series_.y[i]);
            if (large) {
                painter->setBrush(toQColor(series_.colors[i]));
                painter->drawEllipse(at, 6, 6);
            } else {
                painter->fillRect(QRectF(at - QPointF(1.5, 1.5), QSizeF(3, 3)), toQColor(series_.colors[i]));
            }
        }
    }

private:
    Series series_;
    QColor ring_;
};

/// A text at one point.
class PointLabel : public QCPCurve {
public:
    PointLabel(QCustomPlot& plot, const Series& series, const QPalette& palette, const QFont& font)
        : QCPCurve(plot.xAxis, plot.yAxis),
          text_(QString::fromStdString(series.name)),
          side_(series.style),
          font_(font)
    {
        addData(series.x.front(), series.y.front());
        setPen(palette.text().color());
    }

protected:
    void draw(QCPPainter* painter) override
    {
        const QFontMetricsF metrics(font_);
        const QPointF at = dataPixelPosition(0);
        const double room = side_ < 0 ? at.x() - clipRect().left() : clipRect().right() - at.x();
        const QString text = side_ == 0 ? text_ : metrics.elidedText(text_, Qt::ElideMiddle, room - 6);
        painter->setFont(font_);
        painter->setPen(pen());
        painter->drawText(at + QPointF((side_ - 1) * metrics.horizontalAdvance(text) / 2 + 4 * side_,
                                       metrics.capHeight() / 2),
                          text);
    }

private:
    QString text_;
    int side_;
    QFont font_;
};

QColor withAlpha(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QCPAbstractPlottable* addCurve(QCustomPlot& plot, const Series& series)
{
    constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssTriangleInverted};
    const QColor color = toQColor(series.color);
    QCPGraph* graph = plot.addGraph();
    graph->setData({series.x.begin(), series.x.end()}, {series.y.begin(), series.y.end()}, true);
    graph->setLineStyle(series.kind == Series::Kind::Steps ? QCPGraph::lsStepLeft : QCPGraph::lsLine);
    graph->setPen(curvePen(color, series.style));
    graph->setScatterStyle(QCPScatterStyle(shapes[series.style % shapes.size()], color, color, 4));
    graph->setScatterSkip(static_cast<int>(series.x.size() / 24));
    return graph;
}

QCPAbstractPlottable* addBand(QCustomPlot& plot, const Series& series)
{
    const auto edge = [&](const std::vector<double>& values) {
        QCPGraph* graph = plot.addGraph();
        graph->setData({series.x.begin(), series.x.end()}, {values.begin(), values.end()}, true);
        graph->setPen(Qt::NoPen);
        return graph;
    };
    QCPGraph* band = edge(series.y);
    band->setChannelFillGraph(edge(series.upper));
    band->setBrush(withAlpha(toQColor(series.color), 38));
    return band;
}

QCPAbstractPlottable* addArea(QCustomPlot& plot, const Series& series)
{
    QCPGraph* area = plot.addGraph();
    area->setData({series.x.begin(), series.x.end()}, {series.y.begin(), series.y.end()}, true);
    area->setLineStyle(QCPGraph::lsStepCenter);
    area->setPen(Qt::NoPen);
    area->setBrush(withAlpha(toQColor(series.color), 110));
    return area;
}

QCPAbstractPlottable* addSegments(QCustomPlot& plot, const Series& series)
{
    auto* lines = new QCPCurve(plot.xAxis, plot.yAxis);
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        lines->addData(series.x[i], series.y[i]);
        if (i % 2 == 1) {
            lines->addData(series.x[i], qQNaN()); // Lifts the pen.
        }
    }
    lines->setPen(QPen(toQColor(series.color), series.style == 1 ? 3 : 1.2, Qt::SolidLine, Qt::FlatCap));
    return lines;
}

QCPAbstractPlottable* addBox(QCustomPlot& plot, const Series& series)
{
    auto* box = new QCPStatisticalBox(plot.yAxis, plot.xAxis);
    const QColor color = toQColor(series.color);
    box->addData(series.x[0], series.y[0], series.y[1], series.y[2], series.y[3], series.y[4]);
    box->setPen(QPen(color));
    box->setBrush(withAlpha(color, 80));
    box->setMedianPen(QPen(color, 3, Qt::SolidLine, Qt::FlatCap));
    box->setWhiskerPen(QPen(color));
    box->setWhiskerBarPen(QPen(color, 1.5));
    box->setWhiskerWidth(0.35);
    return box;
}

/// Bars lie on their side, which leaves room for their names. `place` counts the series of bars before this.
QCPAbstractPlottable* addBars(QCustomPlot& plot, const Series& series, int place, int places)
{
    const double width = 0.8 / places;
    const auto bars = [&](Color color) {
        auto* added = new QCPBars(plot.yAxis, plot.xAxis);
        added->setWidth(0.9 * width);
        added->setPen(QPen(toQColor(color)));
        added->setBrush(withAlpha(toQColor(color), series.style == 0 ? 255 : 70));
        return added;
    };
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        bars(series.colors.empty() ? series.color : series.colors[i])
            ->addData(series.x[i] + (place - (places - 1) / 2.0) * width, series.y[i]);
    }
    return bars(series.color);
}

void styleAxis(QCPAxis& axis, const Axis& spec, const QPalette& palette, const QFont& font)
{
    const QColor text = palette.text().color();
    axis.setLabel(QString::fromStdString(spec.label));
    axis.setLabelFont(font);
    axis.setTickLabelFont(font);
    axis.setLabelColor(text);
    axis.setTickLabelColor(text);
    axis.setLabelPadding(2);
    axis.setBasePen(withAlpha(text, 110));
    axis.setTickPen(withAlpha(text, 110));
    axis.setSubTicks(false);
    axis.setNumberFormat("g");
    axis.grid()->setPen(spec.categories.empty() ? QPen(withAlpha(text, 25)) : Qt::NoPen);
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.setRangeReversed(!spec.categories.empty());
    axis.setScaleType(spec.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
}

void fitAxis(QCPAxis& axis, const Axis& spec)
{
    if (!spec.categories.empty()) {
        auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (std::size_t index = 0; index < spec.categories.size(); ++index) {
            ticker->addTick(static_cast<double>(index), QString::fromStdString(spec.categories[index]));
        }
        axis.setTicker(ticker);
        axis.setRange(-0.5, static_cast<double>(spec.categories.size()) - 0.5);
        return;
    }
    axis.setRange(spec.logarithmic ? 1 : 0, spec.logarithmic ? 10 : 1);
    axis.rescale();
    const bool fromZero = axis.range().lower == 0 && axis.orientation() == Qt::Horizontal;
    // Powers of ten would leave a short logarithmic axis without a single label.
    const bool decades = spec.logarithmic && axis.range().upper > 20 * axis.range().lower;
    axis.setTicker(decades ? QSharedPointer<QCPAxisTickerLog>::create()
                           : QSharedPointer<QCPAxisTicker>::create());
    axis.ticker()->setTickCount(4);
    axis.scaleRange(1.1);
    if (fromZero) {
        axis.setRangeLower(0);
    }
}

} // namespace

void prepareForCharts(QCustomPlot& plot)
{
    plot.setAutoAddPlottableToLegend(false);
    plot.setPlottingHint(QCP::phCacheLabels,
                         false); // Cached labels keep the old colour after a change of theme.
    // The legend goes beside the curves rather than over them.
    auto* side = new QCPLayoutGrid;
    plot.plotLayout()->addElement(0, 1, side);
    plot.plotLayout()->setColumnStretchFactor(1, 0.001);
    plot.plotLayout()->setColumnSpacing(0);
    side->addElement(0, 0, plot.legend);
    side->addElement(1, 0, new QCPLayoutElement(&plot));
    side->setRowStretchFactor(0, 0.001);
    side->setRowSpacing(0);
    plot.legend->setBorderPen(Qt::NoPen);
    plot.legend->setBrush(Qt::NoBrush);
    plot.legend->setRowSpacing(0);
    plot.legend->setMargins({0, 10, 6, 0});
}

void plotChart(QCustomPlot& plot, const Chart& chart, const QPalette& palette, const QFont& font)
{
    plot.clearPlottables();
    plot.setBackground(palette.base());
    plot.legend->setFont(font);
    plot.legend->setTextColor(palette.text().color());
    plot.legend->setIconSize(24, QFontMetrics(font).height());

    const bool sideways = !chart.x.categories.empty();
    QCPAxis& xAxis = sideways ? *plot.yAxis : *plot.xAxis;
    QCPAxis& yAxis = sideways ? *plot.xAxis : *plot.yAxis;
    styleAxis(xAxis, chart.x, palette, font);
    styleAxis(yAxis, chart.y, palette, font);
    xAxis.setVisible(!chart.isDiagram);
    yAxis.setVisible(!chart.isDiagram);

    const auto places = static_cast<int>(std::ranges::count(chart.series, Series::Kind::Bars, &Series::kind));
    int place = 0;
    for (const Series& series : chart.series) {
        QCPAbstractPlottable* added = nullptr;
        switch (series.kind) {
        case Series::Kind::Steps:
        case Series::Kind::Line:
            added = addCurve(plot, series);
            break;
        case Series::Kind::Band:
            added = addBand(plot, series);
            break;
        case Series::Kind::Area:
            added = addArea(plot, series);
            break;
        case Series::Kind::Segments:
            added = addSegments(plot, series);
            break;
        case Series::Kind::Label:
            added = new PointLabel(plot, series, palette, font);
            break;
        case Series::Kind::Box:
            added = addBox(plot, series);
            break;
        case Series::Kind::Bars:
            added = addBars(plot, series, place++, places);
            break;
        case Series::Kind::Dots:
        case Series::Kind::Markers:
            added = new ColoredDots(plot, series, palette);
            break;
        }
        if (!series.name.empty() && !chart.isDiagram) {
            added->setName(QString::fromStdString(series.name));
            added->addToLegend();
        }
    }
    plot.legend->setVisible(plot.legend->itemCount() > 0);
    fitAxis(xAxis, chart.x);
    fitAxis(yAxis, chart.y);
}

} // namespace swarmseg
