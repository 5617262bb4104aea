#include "ui/canvas/canvas.h"

#include "core/formats/counting/object_numbers.h"
#include "core/formats/outlines/key_painter.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QColor>
#include <QMouseEvent>
#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QPolygonF>
#include <QRectF>
#include <QSize>
#include <QSizeF>
#include <QString>
#include <algorithm>
#include <cmath>

namespace swarmseg {

Canvas::Canvas(Camera& camera, QWidget* parent) : QWidget(parent), camera_(camera)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto repaintLater = [this] { update(); };
    connect(&camera_, &Camera::moved, this, repaintLater);
    connect(&camera_, &Camera::cursorMoved, this, repaintLater);
    connect(&camera_, &Camera::pointerChanged, this, [this] {
        setCursor(camera_.pointer());
        update();
    });
    connect(&layer_, &Layer::changed, this, repaintLater);
    connect(&before_, &Layer::changed, this, repaintLater);
}

void Canvas::setScene(const Scene& scene, const std::optional<Scene>& before)
{
    wiping_ = before.has_value();
    layer_.setScene(scene, isVisible());
    before_.setScene(before.value_or(Scene()), isVisible());
}

void Canvas::zoomTo(double scale)
{
    camera_.zoomTo(scale, deviceSize(), QRectF({}, deviceSize()).center());
}

void Canvas::bringIntoView(const QRectF& part)
{
    constexpr double smallest = 10; // On the screen.
    const auto shown = [&] { return toWidget().mapRect(part); };
    const double side = std::max(shown().width(), shown().height());
    if (side < smallest) {
        zoomTo(scale() * 3 * smallest / side);
    }
    if (side < smallest || !QRectF(rect()).contains(shown())) {
        camera_.pan((QRectF(rect()).center() - shown().center()) * devicePixelRatioF(), deviceSize());
    }
}

QTransform Canvas::toWidget() const
{
    return camera_.transform(deviceSize()) *
           QTransform::fromScale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), backdropColor(palette()));
    if (!scene().photo) {
        return;
    }
    paintLayers(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (wiping_) {
        paintWipeLine(painter);
    }
    if (const auto& objects = scene().objects.counted) {
        painter.save();
        painter.setFont(fontOfHeight(fontMetrics().height() * 2 / 3));
        const QRectF photo(0, 0, scene().photo->width(), scene().photo->height());
        paintObjectNumbers(painter, *objects, toWidget(),
                           toWidget().inverted().mapRect(QRectF(rect())) & photo);
        painter.restore();
    }
    paintAreas(painter);
    paintClicks(painter);
    if (axes_) {
        const QRectF picture =
            toWidget().mapRect(QRectF(0, 0, scene().photo->width(), scene().photo->height()));
        axes_->paint(painter, picture, picture & rect(), palette().placeholderText().color());
    }
    paintCursor(painter);
    paintRing(painter);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::black, 1.5), QPen(Qt::white, 1.5, Qt::DashLine)}) {
        painter.setPen(pen);
        painter.drawPolygon(toWidget().map(camera_.sketch()));
    }
}

void Canvas::paintLayers(QPainter& painter)
{
    painter.save();
    painter.scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
    const QTransform toPane = camera_.transform(deviceSize());
    const QRect pane({}, deviceSize());
    const QBrush paper = axes_ ? palette().base() : checkerboard(palette());
    if (wiping_) {
        const int split = qRound(wipe_ * pane.width());
        painter.setClipRect(0, 0, split, pane.height());
        before_.paint(painter, toPane, pane.size(), paper);
        painter.setClipRect(pane.adjusted(split, 0, 0, 0));
    }
    layer_.paint(painter, toPane, pane.size(), paper);
    painter.restore();
}

void Canvas::paintWipeLine(QPainter& painter) const
{
    const QPointF handle(wipe_ * width(), height() / 2.0);
    painter.setPen(QPen(QColor(0, 0, 0, 120), 1));
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF(handle.x() - 1.5, -1, 3, height() + 2));
    painter.drawEllipse(handle, 13, 13);
    painter.setBrush(Qt::black);
    for (const double side : {-1, 1}) {
        painter.drawPolygon(QPolygonF({{3 * side, -4}, {8 * side, 0}, {3 * side, 4}}).translated(handle));
    }
}

void Canvas::paintAreas(QPainter& painter) const
{
    for (const AreaOutline& area : camera_.areas()) {
        const QPolygonF outline = toWidget().map(area.corners);
        const QColor ofKind = area.excluded ? QColor(0xFF, 0x8A, 0x80) : Qt::white;
        const QColor color = area.selected ? QColor(0xFF, 0xE6, 0x00) : ofKind;
        const double width = area.selected ? 2.5 : 1.2;
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), width + 2),
                                QPen(color, width, area.excluded ? Qt::DashLine : Qt::SolidLine)}) {
            painter.setPen(pen);
            painter.drawPolygon(outline);
        }
        const QString name = fontMetrics().elidedText(area.name, Qt::ElideRight, 160);
        const QPointF top =
            std::ranges::min(outline, {}, [](QPointF corner) { return corner.x() + corner.y(); });
        const QRectF label(top + QPointF(4, 4), fontMetrics().size(0, name) + QSize(8, 2));
        painter.fillRect(label, QColor(0, 0, 0, 150));
        painter.drawText(label, Qt::AlignCenter, name);
        painter.setPen(Qt::black);
        painter.setBrush(color);
        for (const QPointF corner : camera_.showsHandles() ? outline : QPolygonF()) {
            painter.drawRect(QRectF(corner - QPointF(3.5, 3.5), QSizeF(7, 7)));
        }
    }
}

/// A plus or a minus, so that they differ by more than colour.
void Canvas::paintClicks(QPainter& painter) const
{
    painter.setPen(QPen(Qt::white, 1.2));
    for (const auto& [pixel, keeps] : camera_.clicks()) {
        const QPointF at = toWidget().map(QPointF(pixel) + QPointF(0.5, 0.5));
        painter.setBrush(keeps ? QColor(0x17, 0x80, 0x4A) : QColor(0xD8, 0x1B, 0x60));
        painter.drawEllipse(at, 5.5, 5.5);
        painter.drawLine(at - QPointF(2.5, 0), at + QPointF(2.5, 0));
        if (keeps) {
            painter.drawLine(at - QPointF(0, 2.5), at + QPointF(0, 2.5));
        }
    }
}

/// Marks in this pane what the user points at in another.
void Canvas::paintCursor(QPainter& painter) const
{
    const auto pixel = camera_.cursor();
    if (!pixel || underMouse()) {
        return;
    }
    const QPointF at = toWidget().map(QPointF(*pixel) + QPointF(0.5, 0.5));
    for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1.2)}) {
        painter.setPen(pen);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            painter.drawLine(at + 3 * way, at + 9 * way);
        }
    }
}

void Canvas::paintRing(QPainter& painter) const
{
    const auto pixel = camera_.cursor();
    if (!pixel || camera_.ring() == 0) {
        return;
    }
    const double toCentre = camera_.ring() % 2 == 0 ? 0 : 0.5;
    const double radius = camera_.ring() * toWidget().m11() / 2;
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), 3), QPen(Qt::white, 1.2)}) {
        painter.setPen(pen);
        painter.drawEllipse(toWidget().map(QPointF(*pixel) + QPointF(toCentre, toCentre)), radius, radius);
    }
}

void Canvas::clickMiddle(Qt::KeyboardModifiers modifiers)
{
    if (const auto pixel = pixelAt(QRectF(rect()).center())) {
        Q_EMIT clicked(*pixel, modifiers);
    }
}

void Canvas::contextMenuEvent(QContextMenuEvent* event)
{
    Q_EMIT menuAsked(pixelAt(event->pos()), event->globalPos());
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton) {
        drag_ = onWipeLine(event->position()) ? Drag::Wipe : Drag::Undecided;
        dragFrom_ = event->position();
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF shift = event->position() - dragFrom_;
    if (drag_ == Drag::Undecided && shift.manhattanLength() >= QApplication::startDragDistance()) {
        drag_ = Drag::Pan;
    }
    if (drag_ == Drag::Pan) {
        camera_.pan(shift * devicePixelRatioF(), deviceSize());
        dragFrom_ = event->position();
    } else if (drag_ == Drag::Wipe) {
        moveWipe(event->position().x() / width());
    }
    pointAt(event->position());
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    const auto pixel = pixelAt(event->position());
    if (std::exchange(drag_, Drag::None) == Drag::Undecided && pixel && event->button() == Qt::LeftButton) {
        Q_EMIT clicked(*pixel, event->modifiers());
    }
    pointAt(event->position());
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    Q_EMIT doubleClicked();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    // A wheel's notch is 120; a touchpad sends fractions of that, and so zooms smoothly.
    const double factor = std::pow(2, event->angleDelta().y() / 360.0);
    camera_.zoomTo(scale() * factor, deviceSize(), event->position() * devicePixelRatioF());
    pointAt(event->position());
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    const auto pressed = [&](Qt::Key key) { return event->key() == key ? 1.0 : 0.0; };
    const QPointF way(pressed(Qt::Key_Right) - pressed(Qt::Key_Left),
                      pressed(Qt::Key_Down) - pressed(Qt::Key_Up));
    const QPointF middle = QRectF(rect()).center();
    if (wiping_ && way.x() != 0 && event->modifiers().testFlag(Qt::ShiftModifier)) {
        moveWipe(wipe_ + way.x() / 20);
    } else if (!way.isNull()) {
        camera_.pan(-way * deviceSize().width() / 10, deviceSize());
        pointAt(middle);

    } else {
        QWidget::keyPressEvent(event);
    }
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    camera_.setCursor(std::nullopt);
}

void Canvas::focusInEvent(QFocusEvent* event)
{
    // Focus also falls here when another widget goes, which is no choice of the user's.
    if (event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason &&
        event->reason() != Qt::OtherFocusReason) {
        Q_EMIT focused();
    }
}

std::optional<QPoint> Canvas::pixelAt(QPointF position) const
{
    const QPointF place = toWidget().inverted().map(position);
    const QPoint pixel(static_cast<int>(std::floor(place.x())), static_cast<int>(std::floor(place.y())));
    const auto& photo = scene().photo;
    return photo && QRect(0, 0, photo->width(), photo->height()).contains(pixel) ? std::optional(pixel)
                                                                                 : std::nullopt;
}

bool Canvas::isOnWipeHandle(QPointF position) const
{
    return onWipeLine(position) && std::abs(position.y() - height() / 2.0) < 14;
}

bool Canvas::onWipeLine(QPointF position) const
{
    return wiping_ && std::abs(position.x() - wipe_ * width()) < 14;
}

void Canvas::pointAt(QPointF position)
{
    if (drag_ == Drag::Pan) {
        setCursor(Qt::ClosedHandCursor);
    } else {
        setCursor(onWipeLine(position) ? Qt::SplitHCursor : camera_.pointer());
    }
    camera_.setCursor(pixelAt(position));
    Q_EMIT hovered();
}

void Canvas::moveWipe(double share)
{
    wipe_ = std::clamp(share, 0.0, 1.0);
    update();
}

} // namespace swarmseg
