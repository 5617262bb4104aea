#pragma once

#include "ui/document/view_state.h"
#include "ui/tools/brush_size.h"
#include "ui/tools/tool.h"

#include <QEvent>

class QAction;
class QKeyEvent;
class QMenu;
class QMouseEvent;
class QToolBar;

namespace swarmseg {

class Canvas;
class Counter;
class ObjectPreview;
class PaneGrid;

/// The tools with an action each. It hands the mouse on the panes to the one in hand, and minds the keys that
/// act for as long as they are held.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(Document& document, Editor& editor, ObjectPreview& preview, Counter& counter, ViewState& view,
            PaneGrid& panes, QWidget* window);

    QAction* action(const QString& name) const;
    void addTo(QMenu& menu, QToolBar& strip);

Q_SIGNALS:
    /// What to do with the tool in hand.
    void hint(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Slot {
        std::unique_ptr<Tool> tool;
        QAction* action;
        bool startsGroup;
    };

    void add(std::unique_ptr<Tool> tool, bool startsGroup = false);
    Tool& hand() const { return *tools_.front().tool; }
    void takeUp(Tool& tool);
    /// The one to start the project's task with.
    Tool& firstTool() const;
    bool takesRightButton() const { return inHand_->task() == Tool::Task::Selecting; }
    bool isOwnCanvas(const QObject* object) const;
    // Each returns whether the event is used up.
    bool handleKey(QKeyEvent& event);
    bool handleHeldKey(const QKeyEvent& event);
    bool handleMouse(Canvas& canvas, const QMouseEvent& event);
    bool follow(Tool::Outcome outcome);
    void letGoOfKeys();
    void adaptView();
    void refresh();
    void showTool();

    Document& document_;
    ViewState& view_;
    PaneGrid& panes_;
    QWidget* window_;
    BrushSize brushSize_;
    std::vector<Slot> tools_;
    Tool* inHand_ = nullptr;
    QList<QAction*> forStrokes_; ///< They are enabled while the tool has a ring.
    QAction* sizeControl_ = nullptr;
    QAction* removeStrokes_;
    std::pair<Path, int> picture_; ///< The file and page that the tool was last used on.
    bool selecting_ = false;
    bool teaching_ = false;
    bool counting_ = false;
    std::optional<Pointer> pointer_;        ///< As it was last seen on the picture.
    Qt::MouseButton button_ = Qt::NoButton; ///< The one that `pressed_` got.
    bool originalHeld_ = false;
    bool spaceHeld_ = false;
    bool pannedWithSpace_ = false;
    Tool* pressed_ = nullptr; ///< The one that got the press of a button, until that is released.
};

} // namespace swarmseg
