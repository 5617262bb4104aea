#pragma once

#include "core/workflows/project/project.h"
#include "ui/document/editor.h"

#include <QCoreApplication>
#include <QCursor>
#include <QKeySequence>
#include <QPoint>
#include <QPointF>
#include <QString>

#include <algorithm>
#include <optional>

namespace swarmseg {

/// The mouse, as a tool sees it.
struct Pointer {
    QPointF place;               ///< In pixels of the photo, perhaps beyond it.
    std::optional<QPoint> pixel; ///< None beyond the photo.
    double reach;                ///< How many pixels of the photo are close enough to grab.
    Qt::KeyboardModifiers keys = {};

    /// The nearest corner between pixels.
    Corner corner() const
    {
        const auto near = [](double value) {
            return qRound(std::clamp<double>(value, -Corner::maxOutside, Photo::maxPixels));
        };
        return {near(place.x()), near(place.y())};
    }
};

/// What the left button does on the picture. The canvas knows no tool.
class Tool {
public:
    struct Description {
        QString name; ///< Of its action.
        QString icon;
        QString text;
        QString hint;
        QList<QKeySequence> keys;
        QCursor cursor = Qt::CrossCursor;
    };

    enum class Outcome {
        Ignored, ///< The canvas gets the event.
        Handled,
        Finished ///< And the tool is put down.
    };

    virtual ~Tool() = default;

    virtual Description description() const = 0;
    virtual bool suits(const Project& project) const { return project.photo() != nullptr; }
    /// Is called on being taken up. `scale` is that of the panes.
    virtual void prepare(double /*scale*/) {}
    /// Whether the photo itself shows while it is in hand.
    virtual bool needsOriginal() const { return false; }
    /// The diameter of the ring around the pointer, in pixels of the photo; 0 for none.
    virtual int ring() const { return 0; }
    /// Forgets what was begun.
    virtual void reset() {}
    /// What it is drawing.
    virtual Polygon sketch() const { return {}; }
    /// Whether the corners of the areas show as handles.
    virtual bool grabsCorners() const { return false; }

    virtual Outcome press(const Pointer& /*pointer*/) { return Outcome::Handled; }
    virtual void move(const Pointer& /*pointer*/) {}
    virtual Outcome release(const Pointer& /*pointer*/) { return Outcome::Handled; }
    virtual Outcome doubleClick(const Pointer& pointer) { return press(pointer); }
    /// Enter.
    virtual Outcome confirm() { return Outcome::Handled; }
};

} // namespace swarmseg
