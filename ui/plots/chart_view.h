#pragma once

#include "core/formats/images/drawing.h"
#include "core/workflows/comparison/chart.h"

#include <QEvent>
#include <QPaintEvent>
#include <QWidget>

class QCustomPlot;
class QCPItemTracer;

namespace swarmseg {

/// Shows a `Chart` in the colours of its palette.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    void setChart(Chart chart);
    const Chart& chart() const { return chart_; }
    /// Shows in place of a chart that has no series.
    void setPlaceholder(const QString& text);

    /// Lets the user drag along a curve, or step along one with the arrow keys.
    void enableScrubbing();

    /// Where a point of a series is drawn.
    QPoint positionOf(std::size_t series, std::size_t point) const;

    /// On white, for a file.
    static Drawing record(const std::string& name, const Chart& chart, const PlotLayout& layout = {});
    /// In pixels of a PNG, unless a layout says otherwise.
    static QSize usualSizeOf(const Chart& chart);

Q_SIGNALS:
    void scrubbed(std::size_t series, std::size_t point);
    void scrubbingEnded();

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void redraw();
    /// Those that can be scrubbed; they come first.
    std::size_t curveCount() const;
    std::size_t pointAt(std::size_t series, int x) const;
    void scrubTo(std::size_t series, std::size_t point);
    void endScrubbing();

    Chart chart_;
    QString placeholder_;
    QCustomPlot* plot_;
    QCPItemTracer* tracer_;
    bool scrubbable_ = false;
    std::optional<std::pair<std::size_t, std::size_t>> scrubbed_;
};

} // namespace swarmseg
