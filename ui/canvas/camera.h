#pragma once

#include "core/engine/marks/area_mask.h"

#include <QCursor>
#include <QObject>
#include <QPoint>
#include <QPointF>
#include <QPolygonF>
#include <QSize>
#include <QString>
#include <QTransform>

#include <vector>

namespace swarmseg {

inline QPolygonF toQPolygon(const Polygon& polygon)
{
    QPolygonF outline;
    for (const Corner corner : polygon) {
        outline << QPointF(corner.x, corner.y);
    }
    return outline;
}

/// An area as the panes draw it, in pixels of the photo.
struct AreaOutline {
    QPolygonF corners;
    QString name;
    bool excluded;
    bool selected;

    bool operator==(const AreaOutline&) const = default;
};

struct ClickDot {
    QPoint pixel;
    bool keeps;

    bool operator==(const ClickDot&) const = default;
};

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
    /// With `handles`, the corners of the areas show that they can be dragged.
    void setSketch(const QPolygonF& sketch, bool handles);
    bool showsHandles() const { return handles_; }
    /// The pointer of the tool in hand, and the diameter of its ring in pixels of the photo; 0 for no ring.
    void setPointer(const QCursor& pointer, int ring);
    const QCursor& pointer() const { return pointer_; }
    int ring() const { return ring_; }

    const std::vector<AreaOutline>& areas() const { return areas_; }
    void setAreas(const std::vector<AreaOutline>& areas);
    const std::vector<ClickDot>& clicks() const { return clicks_; }
    void setClicks(const std::vector<ClickDot>& clicks);

Q_SIGNALS:
    void moved();
    void cursorMoved();
    void pointerChanged();

private:
    double fittingScale(QSizeF pane) const;
    QPointF clamped(QPointF centre, double scale, QSizeF pane) const;

    QSizeF photo_{1, 1};
    std::optional<double> scale_; ///< None while the photo is fitted to the pane.
    QPointF centre_;
    std::optional<QPoint> cursor_;
    QPolygonF sketch_;
    bool handles_ = false;
    QCursor pointer_;
    int ring_ = 0;
    std::vector<AreaOutline> areas_;
    std::vector<ClickDot> clicks_;
};

} // namespace swarmseg
