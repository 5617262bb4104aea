#pragma once

#include <QObject>
#include <QPolygonF>

class QMouseEvent;

namespace swarmseg {

class Camera;
class Canvas;

/// While a tool is taken up, the left button on any canvas picks with it instead of panning.
class Picker : public QObject {
    Q_OBJECT

public:
    enum class Tool { None, Eyedropper, Rectangle, Polygon };

    Picker(Camera& camera, QObject* parent) : QObject(parent), camera_(camera) {}

    Tool tool() const { return tool_; }
    /// It is put down after one use, or on Escape.
    void takeUp(Tool tool);

Q_SIGNALS:
    void toolChanged();
    void pixelPicked(QPoint pixel);
    void outlinePicked(const QPolygonF& outline);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool follow(const Canvas& canvas, const QMouseEvent& event);
    void finish(const QPolygonF& outline);

    Camera& camera_;
    Tool tool_ = Tool::None;
    QPolygonF corners_;
};

} // namespace swarmseg
