#pragma once

#include "core/formats/images/animation.h"
#include "core/workflows/watching/film_painter.h"

namespace swarmseg {

/// Draws a screening at one size: a panel for each film, above the curves of their diversity. The window and
/// the exported animation both use it.
class ScreeningPainter {
public:
    ScreeningPainter(std::shared_ptr<const Screening> screening, QSize size, ScreeningStyle style);

    void paintAt(QPainter& painter, double evaluations);
    QImage imageAt(double evaluations);

private:
    QPointF onCurves(double evaluations, double diversity) const;
    void paintCurves(QPainter& painter) const;

    std::shared_ptr<const Screening> screening_;
    ScreeningStyle style_;
    std::vector<FilmPainter> films_;
    QRect strip_;
    QRectF curves_;
    double highestDiversity_ = 1;
    QImage still_; ///< All that never changes.
};

/// The whole screening, for a file.
Animation animationOf(Screening screening, const std::stop_token& cancel);

} // namespace swarmseg
