#pragma once

#include "core/workflows/comparison/chart.h"

#include <QFont>
#include <QPalette>

class QCustomPlot;

namespace swarmseg {

inline QColor toQColor(Color color)
{
    return {color[0], color[1], color[2]};
}

/// Once for each plot.
void prepareForCharts(QCustomPlot& plot);

/// Replaces what the plot shows.
void plotChart(QCustomPlot& plot, const Chart& chart, const QPalette& palette, const QFont& font);

} // namespace swarmseg
