#pragma once

#include "ui/document/editor.h"

#include <QCoreApplication>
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

    /// The nearest corner between pixels.
    Corner corner() const
    {
        const auto near = [](double value) {
            return qRound(std::clamp<double>(value, -Corner::maxOutside, Photo::maxPixels));
        };
        return {near(place.x()), near(place.y())};
    }
};

/// What the left button does on the picture in place of panning. The canvas knows no tool.
class Tool {
public:
    struct Description {
        QString name; ///< Of its action.
        QString icon;
        QString text;
        QString hint;
        QKeySequence shortcut = {};
    };

    enum class Outcome {
        Ignored, ///< The canvas gets the event.
        Handled,
        Finished ///< And the tool is put down.
    };

    virtual ~Tool() = default;

    virtual Description description() const = 0;
    virtual bool suits(const ProjectPhoto& /*photo*/) const { return true; }
    /// Forgets what was begun.
    virtual void reset() {}
    /// What it is drawing.
    virtual Polygon sketch() const { return {}; }
    /// Whether the corners of the areas show as handles.
    virtual bool grabsCorners() const { return false; }

    virtual Outcome press(const Pointer& /*pointer*/) { return Outcome::Handled; }
    virtual void move(const Pointer& /*pointer*/) {}
    virtual Outcome release(const Pointer& /*pointer*/) { return Outcome::Handled; }
    /// Enter, or a double click.
    virtual Outcome confirm() { return Outcome::Handled; }
};

} // namespace swarmseg
