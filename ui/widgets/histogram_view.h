#pragma once

#include "core/engine/image/bands.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QWidget>
#include <vector>

namespace swarmseg {

/// How often each value of a band occurs, with the two ends of its range to drag.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    explicit HistogramView(QWidget* parent = nullptr);

    /// `values` are a sample of the band.
    void display(const std::vector<double>& values, ValueRange range);

    /// Where a value lies across the widget.
    double placeOf(double value) const;

Q_SIGNALS:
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
