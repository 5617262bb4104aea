#pragma once

#include "ui/canvas/camera.h"
#include "ui/canvas/layer.h"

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

    /// Whether what is transparent shows as a checkerboard, or as plain paper.
    void setCheckered(bool checkered) { checkered_ = checkered; }

    /// Device pixels for each pixel of the photo.
    double scale() const { return camera_.transform(deviceSize()).m11(); }
    /// About the middle.
    void zoomTo(double scale);
    /// From the photo to this widget.
    QTransform toWidget() const;
    std::optional<QPoint> pixelAt(QPointF position) const;

Q_SIGNALS:
    void clicked(QPoint pixel, Qt::KeyboardModifiers modifiers);
    void doubleClicked();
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
    void paintCursor(QPainter& painter) const;

    Camera& camera_;
    Layer layer_;
    Layer before_;
    bool checkered_ = true;
    bool wiping_ = false;
    double wipe_ = 0.5;
    Drag drag_ = Drag::None;
    QPointF dragFrom_;
};

} // namespace swarmseg
