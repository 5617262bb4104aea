#include "ui/canvas/layer.h"

#include "core/formats/images/pictures.h"

#include <QPainter>
#include <QRgb>

#include <numeric>

namespace swarmseg {
namespace {

QRectF areaOf(const Viewport& viewport)
{
    return {viewport.left, viewport.top, viewport.width / viewport.scale, viewport.height / viewport.scale};
}

/// The rows of the photo in which the scenes differ, if paint and hint are all that they differ in.
std::optional<Interval> repaintedRows(const Scene& scene, Scene earlier)
{
    if (!scene.classes || !earlier.classes) {
        return std::nullopt;
    }
    auto rows = scene.classes->rowsRepaintedSince(*earlier.classes);
    if (rows && earlier.hint != scene.hint) {
        const Interval hinted = (earlier.hint.pixels | scene.hint.pixels).rows();
        rows = rows->begin < rows->end
                   ? Interval{std::min(rows->begin, hinted.begin), std::max(rows->end, hinted.end)}
                   : hinted;
    }
    earlier.hint = scene.hint;
    earlier.classes = scene.classes;
    return earlier == scene ? rows : std::nullopt;
}

/// In the format that is quickest to show.
QImage drawnForScreen(const Scene& scene, const Viewport& viewport, const std::stop_token& cancel)
{
    QImage image = toImage(scene, viewport, cancel);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                           image.sizeInBytes() / sizeof(QRgb));
    if (qAlpha(std::reduce(pixels.begin(), pixels.end(), ~QRgb(), std::bit_and())) == 255) {
        image.reinterpretAsFormat(QImage::Format_RGB32);
    } else {
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
    }
    return image;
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

void Layer::setScene(Scene scene, bool isInSight)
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
    // Showing the stale frame once more would only hold up the new one.
    if (frame_.version >= 0 && scene_.photo && isInSight) {
        request(frame_.viewport);
    } else {
        Q_EMIT changed();
    }
}

void Layer::paint(QPainter& painter, const QTransform& toPane, QSize pane, const QBrush& paper)
{
    const QRectF photo(0, 0, scene_.photo->width(), scene_.photo->height());
    const QRectF placed = toPane.mapRect(photo);
    const QRect visible =
        QRect(placed.topLeft().toPoint(), placed.size().toSize().expandedTo({1, 1})) & QRect({}, pane);
    const QPointF corner = toPane.inverted().map(QPointF(visible.topLeft()));
    const Viewport wanted{corner.x(), corner.y(), toPane.m11(), visible.width(), visible.height()};

    current_ = visible.isEmpty() || (frame_.version == version_ && frame_.viewport == wanted);
    if (frame_.viewport != wanted || frame_.image.hasAlphaChannel()) {
        painter.fillRect(visible, paper);
    }
    if (current_) {
        painter.drawImage(visible.topLeft(), frame_.image);
        whole_ = visible.size() == placed.size().toSize() ? frame_ : whole_;
        return;
    }
    request(wanted);
    if (frame_.viewport == wanted) {
        painter.drawImage(visible.topLeft(), frame_.image);
        return;
    }
    for (const Frame* frame : {&whole_, &frame_}) {
        painter.drawImage(toPane.mapRect(areaOf(frame->viewport)), frame->image);
    }
}

void Layer::request(const Viewport& viewport)
{
    // A frame under way is left to finish: during a drag, cancelling it would mean never showing one.
    if (drawing_.busy()) {
        return;
    }
    drawing_.add([this, scene = scene_, viewport, version = version_, last = frame_](const Job& job) {
        job.post([this, drawn = Frame{draw(scene, viewport, last, job.cancel), viewport, version, scene}] {
            frame_ = drawn;
        });
    });
}

/// After a move of the brush, or a mark, it draws only the rows that have changed.
QImage Layer::draw(const Scene& scene, const Viewport& viewport, const Frame& last,
                   const std::stop_token& cancel)
{
    const auto rows = last.viewport == viewport ? repaintedRows(scene, last.scene) : std::nullopt;
    if (!rows) {
        return drawnForScreen(scene, viewport, cancel);
    }
    constexpr double outline = 2; // An outline lies just beyond the pixels that changed.
    const auto drawnRow = [&](int row, double beyond) {
        return static_cast<int>(
            std::clamp<double>((row - viewport.top) * viewport.scale + beyond, 0, viewport.height));
    };
    const int top = drawnRow(rows->begin, -outline);
    const int height = drawnRow(rows->end, outline) - top;
    QImage image = last.image;
    if (height > 0) {
        const QImage band = drawnForScreen(
            scene,
            {viewport.left, viewport.top + top / viewport.scale, viewport.scale, viewport.width, height},
            cancel);
        std::copy_n(band.constBits(), band.sizeInBytes(), image.scanLine(top));
        if (band.hasAlphaChannel()) {
            image.reinterpretAsFormat(band.format());
        }
    }
    return image;
}

} // namespace swarmseg
