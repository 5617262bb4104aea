#pragma once

#include "core/engine/render/scene.h"
#include "ui/document/jobs.h"

#include <QBrush>
#include <QImage>
#include <QPainter>
#include <QTransform>

namespace swarmseg {

/// One scene, drawn on another thread for the part of it that is in view. Until a new frame is ready the
/// last one is stretched into place, so the window never waits.
class Layer : public QObject {
    Q_OBJECT

public:
    Layer();

    const Scene& scene() const { return scene_; }
    /// If it `isInSight`, drawing begins at once.
    void setScene(Scene scene, bool isInSight);

    /// `toPane` maps the photo to the painter's device pixels. Asks for a better frame if this one is stale.
    /// `paper` shows through where the scene is transparent.
    void paint(QPainter& painter, const QTransform& toPane, QSize pane, const QBrush& paper);

    /// Whether the last paint showed the scene as it is now.
    bool isCurrent() const { return current_; }

Q_SIGNALS:
    void changed();

private:
    struct Frame {
        QImage image;
        Viewport viewport;
        int version = -1;
        Scene scene = {};
    };

    void request(const Viewport& viewport);
    static QImage draw(const Scene& scene, const Viewport& viewport, const Frame& last,
                       const std::stop_token& cancel);

    Scene scene_;
    int version_ = 0;
    Frame frame_;
    Frame whole_; ///< The last frame of the whole photo, for what a pan uncovers.
    bool current_ = false;
    Jobs drawing_;
};

} // namespace swarmseg
