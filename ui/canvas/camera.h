#pragma once

#include <QObject>
#include <QPoint>
#include <QPolygonF>
#include <QSize>
#include <QTransform>

namespace swarmseg {

/// The zoom, pan and cursor that all panes share. A pane's sizes and points are in device pixels.
class Camera : public QObject {
    Q_OBJECT

public:
    void reset(QSize photo);

    /// From the photo to a pane of the given size.
    QTransform transform(QSizeF pane) const;
    bool fits() const { return !scale_; }

    void fit();
    /// The point of the photo under `anchor` stays there. Zooming out ends at the fit.
    void zoomTo(double scale, QSizeF pane, QPointF anchor);
    void pan(QPointF shift, QSizeF pane);

    /// The pixel that the user points at, in any pane.
    std::optional<QPoint> cursor() const { return cursor_; }
    void setCursor(std::optional<QPoint> pixel);

    /// An outline being drawn, in pixels of the photo.
    const QPolygonF& sketch() const { return sketch_; }
    void setSketch(const QPolygonF& sketch);

Q_SIGNALS:
    void moved();
    void cursorMoved();

private:
    double fittingScale(QSizeF pane) const;
    QPointF clamped(QPointF centre, double scale, QSizeF pane) const;

    QSizeF photo_{1, 1};
    std::optional<double> scale_; ///< None while the photo is fitted to the pane.
    QPointF centre_;
    std::optional<QPoint> cursor_;
    QPolygonF sketch_;
};

} // namespace swarmseg
