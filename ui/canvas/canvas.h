#pragma once

#include "ui/canvas/camera.h"
#include "ui/canvas/layer.h"
#include "ui/canvas/scatter_axes.h"

#include <QContextMenuEvent>
#include <QPainter>
#include <QWidget>

namespace swarmseg {

/// Shows a scene through the shared camera, and moves that with the mouse and the keys.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Camera& camera, QWidget* parent = nullptr);

    /// With `before`, that shows to the left of a line that the user can drag.
    void setScene(const Scene& scene, const std::optional<Scene>& before = std::nullopt);
    const Scene& scene() const { return layer_.scene(); }
    const Camera& camera() const { return camera_; }
    bool isCurrent() const { return layer_.isCurrent() && (!wiping_ || before_.isCurrent()); }

    /// With axes, what is transparent shows as plain paper, and not as a checkerboard.
    void setAxes(const std::optional<ScatterAxes>& axes) { axes_ = axes; }
    /// As a click in the middle does.
    void clickMiddle(Qt::KeyboardModifiers modifiers);

    /// Device pixels for each pixel of the photo.
    double scale() const { return camera_.transform(deviceSize()).m11(); }
    /// About the middle.
    void zoomTo(double scale);
    /// Pans until that part of the photo shows, and zooms in if it would be hard to see.
    void bringIntoView(const QRectF& part);
    /// From the photo to this widget.
    QTransform toWidget() const;
    std::optional<QPoint> pixelAt(QPointF position) const;
    bool isOnWipeHandle(QPointF position) const;

Q_SIGNALS:
    void clicked(QPoint pixel, Qt::KeyboardModifiers modifiers);
    void doubleClicked();
    void menuAsked(std::optional<QPoint> pixel, QPoint onScreen);
    void hovered();
    void focused();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    enum class Drag { None, Undecided, Pan, Wipe };

    QSize deviceSize() const { return size() * devicePixelRatioF(); }
    bool onWipeLine(QPointF position) const;
    void pointAt(QPointF position);
    void moveWipe(double share);
    void paintLayers(QPainter& painter);
    void paintWipeLine(QPainter& painter) const;
    void paintAreas(QPainter& painter) const;
    void paintClicks(QPainter& painter) const;
    void paintCursor(QPainter& painter) const;
    void paintRing(QPainter& painter) const;

    Camera& camera_;
    Layer layer_;
    Layer before_;
    std::optional<ScatterAxes> axes_;
    bool wiping_ = false;
    double wipe_ = 0.5;
    Drag drag_ = Drag::None;
    QPointF dragFrom_;
};

} // namespace swarmseg
