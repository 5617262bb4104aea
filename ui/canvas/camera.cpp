#include "ui/canvas/camera.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace swarmseg {

void Camera::reset(QSize photo)
{
    photo_ = photo;
    setCursor(std::nullopt);
    fit();
}

QTransform Camera::transform(QSizeF pane) const
{
    const double scale = scale_.value_or(fittingScale(pane));
    const QPointF centre = clamped(centre_, scale, pane);
    // On whole pixels, so that 100% is the photo itself.
    return {scale,
            0,
            0,
            scale,
            std::round(pane.width() / 2 - centre.x() * scale),
            std::round(pane.height() / 2 - centre.y() * scale)};
}

void Camera::fit()
{
    scale_.reset();
    Q_EMIT moved();
}

void Camera::zoomTo(double scale, QSizeF pane, QPointF anchor)
{
    constexpr double closest = 64;
    const double fitting = fittingScale(pane);
    if (scale <= fitting && scale < 1) {
        fit();
        return;
    }
    const QPointF held = transform(pane).inverted().map(anchor);
    scale_ = std::min(scale, std::max(closest, fitting));
    centre_ = clamped(held - (anchor - QRectF({}, pane).center()) / *scale_, *scale_, pane);
    Q_EMIT moved();
}

void Camera::pan(QPointF shift, QSizeF pane)
{
    if (scale_) {
        centre_ = clamped(clamped(centre_, *scale_, pane) - shift / *scale_, *scale_, pane);
        Q_EMIT moved();
    }
}

void Camera::setCursor(std::optional<QPoint> pixel)
{
    if (std::exchange(cursor_, pixel) != pixel) {
        Q_EMIT cursorMoved();
    }
}

void Camera::setPointer(const QCursor& pointer, int ring)
{
    if (pointer != pointer_ || ring != ring_) {
        pointer_ = pointer;
        ring_ = ring;
        Q_EMIT pointerChanged();
    }
}

void Camera::setAreas(const std::vector<AreaOutline>& areas)
{
    if (std::exchange(areas_, areas) != areas) {
        Q_EMIT cursorMoved();
    }
}

void Camera::setClicks(const std::vector<ClickDot>& clicks)
{
    if (std::exchange(clicks_, clicks) != clicks) {
        Q_EMIT cursorMoved();
    }
}

void Camera::setSketch(const QPolygonF& sketch, bool handles)
{
    handles_ = handles;
    sketch_ = sketch;
    Q_EMIT cursorMoved();
}

double Camera::fittingScale(QSizeF pane) const
{
    return std::min(std::max(1.0, pane.width()) / photo_.width(),
                    std::max(1.0, pane.height()) / photo_.height());
}

/// The photo is centred where it is smaller than the pane, and leaves no gap where it is larger.
QPointF Camera::clamped(QPointF centre, double scale, QSizeF pane) const
{
    const auto along = [&](double wanted, double photo, double room) {
        const double half = std::min(room / scale, photo) / 2;
        return std::clamp(wanted, half, photo - half);
    };
    return {along(centre.x(), photo_.width(), pane.width()),
            along(centre.y(), photo_.height(), pane.height())};
}

} // namespace swarmseg
