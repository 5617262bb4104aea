#include "ui/canvas/picker.h"

#include "ui/canvas/canvas.h"

#include <QCoreApplication>
#include <QMouseEvent>

namespace swarmseg {

void Picker::takeUp(Tool tool)
{
    tool_ = tool;
    corners_.clear();
    camera_.setSketch({});
    tool == Tool::None ? QCoreApplication::instance()->removeEventFilter(this)
                       : QCoreApplication::instance()->installEventFilter(this);
    Q_EMIT toolChanged();
}

bool Picker::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape || (key == Qt::Key_Return && !corners_.isEmpty())) {
        finish(key == Qt::Key_Return ? std::exchange(corners_, {}) : QPolygonF());
        return true;
    }
    const auto* canvas = qobject_cast<Canvas*>(watched);
    const auto* mouse = canvas != nullptr ? dynamic_cast<QMouseEvent*>(event) : nullptr;
    return mouse != nullptr && follow(*canvas, *mouse);
}

bool Picker::follow(const Canvas& canvas, const QMouseEvent& event)
{
    const QPointF corner = canvas.toWidget().inverted().map(event.position()).toPoint();
    const QPolygonF sketch = tool_ == Tool::Rectangle && !corners_.isEmpty()
                                 ? QPolygonF(QRectF(corners_.front(), corner))
                                 : QPolygonF(corners_) << corner;
    camera_.setSketch(corners_.isEmpty() ? QPolygonF() : sketch);
    if (event.button() != Qt::LeftButton) {
        return false;
    }
    const bool released = event.type() == QEvent::MouseButtonRelease;
    if (tool_ == Tool::Eyedropper) {
        if (const auto pixel = canvas.pixelAt(event.position()); pixel && released) {
            takeUp(Tool::None);
            Q_EMIT pixelPicked(*pixel);
        }
    } else if (event.type() == QEvent::MouseButtonDblClick || (released && tool_ == Tool::Rectangle)) {
        finish(sketch);
    } else if (!released) {
        corners_ << corner;
    }
    return true;
}

void Picker::finish(const QPolygonF& outline)
{
    takeUp(Tool::None);
    if (!outline.boundingRect().isEmpty()) {
        Q_EMIT outlinePicked(outline);
    }
}

} // namespace swarmseg
