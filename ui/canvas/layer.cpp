#include "ui/canvas/layer.h"

#include "core/formats/images/pictures.h"

#include <QPainter>

namespace swarmseg {
namespace {

QRectF areaOf(const Viewport& viewport)
{
    return {viewport.left, viewport.top, viewport.width / viewport.scale, viewport.height / viewport.scale};
}

} // namespace

Layer::Layer()
{
    connect(&drawing_, &Jobs::busyChanged, this, [this] {
        if (!drawing_.busy() && frame_.version >= 0) {
            Q_EMIT changed();
        }
    });
}

void Layer::setScene(Scene scene)
{
    if (scene == scene_) {
        return;
    }
    if (scene.photo != scene_.photo) {
        drawing_.cancel();
        frame_ = {};
    }
    whole_ = {};
    scene_ = std::move(scene);
    ++version_;
    current_ = false;
    Q_EMIT changed();
}

void Layer::paint(QPainter& painter, const QTransform& toPane, QSize pane)
{
    const QRectF photo(0, 0, scene_.photo->width(), scene_.photo->height());
    const QRectF placed = toPane.mapRect(photo);
    const QRect visible =
        QRect(placed.topLeft().toPoint(), placed.size().toSize().expandedTo({1, 1})) & QRect({}, pane);
    const QPointF corner = toPane.inverted().map(QPointF(visible.topLeft()));
    const Viewport wanted{corner.x(), corner.y(), toPane.m11(), visible.width(), visible.height()};

    current_ = visible.isEmpty() || (frame_.version == version_ && frame_.viewport == wanted);
    if (current_) {
        painter.drawImage(visible.topLeft(), frame_.image);
        whole_ = visible.size() == placed.size().toSize() ? frame_ : whole_;
        return;
    }
    for (const Frame* frame : {&whole_, &frame_}) {
        painter.drawImage(toPane.mapRect(areaOf(frame->viewport)), frame->image);
    }
    request(wanted);
}

void Layer::request(const Viewport& viewport)
{
    // A frame under way is left to finish: during a drag, cancelling it would mean never showing one.
    if (drawing_.busy()) {
        return;
    }
    drawing_.add([this, scene = scene_, viewport, version = version_](const Job& job) {
        QImage image = toImage(scene, viewport, job.cancel);
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
        job.post([this, drawn = Frame{image, viewport, version}] { frame_ = drawn; });
    });
}

} // namespace swarmseg
