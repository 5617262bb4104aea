#pragma once

#include "core/engine/marks/corrections.h"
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
    bool isRightButton = false;

    /// Whether a mark takes away from the object.
    bool removes() const { return isRightButton || keys.testAnyFlags(Qt::ControlModifier | Qt::AltModifier); }

    /// The pixel under it, as far as a stroke may reach.
    Corner strokePixel() const
    {
        const auto whole = [](double value) {
            return static_cast<int>(
                std::clamp<double>(std::floor(value), -Stroke::maxCoordinate, Stroke::maxCoordinate));
        };
        return {whole(place.x()), whole(place.y())};
    }
    /// The nearest corner between pixels.
    Corner corner() const
    {
        const auto near = [](double value) {
            return qRound(std::clamp<double>(value, -Corner::maxOutside, Photo::maxPixels));
        };
        return {near(place.x()), near(place.y())};
    }
};

/// What the left button does on the picture; the tools for selecting get the right one too. The canvas knows
/// no tool.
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

    enum class Task { Any, Clustering, Selecting, Counting };
    enum class Outcome {
        Ignored, ///< The canvas gets the event.
        Handled,
        Finished ///< And the tool is put down.
    };

    virtual ~Tool() = default;

    virtual Description description() const = 0;
    /// It is on offer only there.
    virtual Task task() const { return Task::Clustering; }
    virtual bool suits(const Project& project) const { return project.photo() != nullptr; }
    /// Then it is not on offer while the classes do not show.
    virtual bool editsClasses() const { return false; }
    /// Is called on being taken up. `scale` is that of the panes.
    virtual void prepare(double /*scale*/) {}
    /// Whether the photo itself shows while it is in hand.
    virtual bool needsOriginal() const { return false; }
    /// The diameter of the ring around the pointer, in pixels of the photo; 0 for none.
    virtual int ring() const { return 0; }
    /// Forgets what was begun.
    virtual void reset() {}
    /// The mouse has left the picture.
    virtual void leave() {}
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
