#pragma once

#include "core/engine/image/bands.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QWidget>
#include <vector>

namespace swarmseg {

/// How often each value occurs, on a logarithmic scale, with the two ends of a range to drag.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    explicit HistogramView(QWidget* parent = nullptr);

    /// With room to drag the range outward.
    void display(const std::vector<double>& values, ValueRange range);
    /// Values beyond the axis count at its ends.
    void display(const std::vector<double>& values, ValueRange range, ValueRange axis);

    /// Where a value lies across the widget.
    double placeOf(double value) const;

Q_SIGNALS:
    void endDragged(bool isLow, double value);
    /// When an end is let go.
    void rangeChosen(swarmseg::ValueRange range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::vector<int> counts_;
    ValueRange axis_{0, 1};
    ValueRange range_{0, 1};
    bool dragsLow_ = false;
};

} // namespace swarmseg
