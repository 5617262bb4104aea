#include "ui/tools/tool_box.h"

#include "ui/canvas/pane_grid.h"
#include "ui/tools/brush_tool.h"
#include "ui/tools/count_mark_tool.h"
#include "ui/tools/eraser_tool.h"
#include "ui/tools/eyedropper_tool.h"
#include "ui/tools/hand_tool.h"
#include "ui/tools/lasso_tool.h"
#include "ui/tools/object_stroke_tool.h"
#include "ui/tools/pick_tool.h"
#include "ui/tools/polygon_tool.h"
#include "ui/tools/rectangle_tool.h"
#include "ui/tools/reshape_tool.h"
#include "ui/tools/restore_tool.h"
#include "ui/tools/ruler_tool.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QToolBar>

namespace swarmseg {

namespace {

bool isOnOffer(const Tool& tool, const Project& project)
{
    switch (tool.task()) {
    case Tool::Task::Selecting:
        return project.isSelecting();
    case Tool::Task::Clustering:
        return !project.isSelecting() && !(tool.editsClasses() && project.countsWhatStandsOut());
    case Tool::Task::Counting:
        return project.counting.isOn;
    default:
        return true;
    }
}

} // namespace

ToolBox::ToolBox(Document& document, Editor& editor, ObjectPreview& preview, Counter& counter,
                 ViewState& view, PaneGrid& panes, QWidget* window)
    : QObject(window),
      document_(document),
      view_(view),
      panes_(panes),
      window_(window),
      forStrokes_{makeAction(this, "larger-brush", Icon::No, tr("&Larger Brush"), tr("]"),
                             [this] { brushSize_.step(1); }),
                  makeAction(this, "smaller-brush", Icon::No, tr("S&maller Brush"), tr("["),
                             [this] { brushSize_.step(-1); })},
      removeStrokes_(makeAction(this, "remove-strokes", Icon::No, tr("Remove &All Corrections of This Photo"),
                                {}, [&editor] { editor.removeStrokes(); }))
{
    add(std::make_unique<HandTool>());
    add(std::make_unique<CountMarkTool>(counter));
    add(std::make_unique<PickTool>(document, editor.objects(), preview), true);
    add(std::make_unique<LassoTool>(editor.objects()));
    using Kind = ObjectStrokeTool::Kind;
    for (const Kind kind : {Kind::Scribble, Kind::Brush, Kind::Eraser}) {
        add(std::make_unique<ObjectStrokeTool>(kind, editor.objects(), preview, brushSize_),
            kind == Kind::Brush);
    }
    add(std::make_unique<BrushTool>(document.runs(), editor, brushSize_), true);
    add(std::make_unique<EraserTool>(document.runs(), editor, brushSize_));
    add(std::make_unique<RestoreTool>(document.runs(), editor, brushSize_));
    for (const bool excludes : {false, true}) {
        add(std::make_unique<RectangleTool>(editor, excludes), !excludes);
        add(std::make_unique<PolygonTool>(editor, excludes));
    }
    add(std::make_unique<ReshapeTool>(document, editor));
    add(std::make_unique<EyedropperTool>(editor), true);
    add(std::make_unique<RulerTool>(editor, window), true);
    takeUp(hand());

    connect(&document_, &Document::opened, this, [this] {
        brushSize_.forgetChoice();
        takeUp(firstTool());
    });
    connect(&document_, &Document::changed, this, &ToolBox::refresh);
    connect(&document_.runs(), &RunList::changed, this, &ToolBox::showTool);
    connect(&brushSize_, &BrushSize::changed, this, &ToolBox::showTool);
    QCoreApplication::instance()->installEventFilter(this);
    refresh();
}

QAction* ToolBox::action(const QString& name) const
{
    return findChild<QAction*>(name);
}

void ToolBox::addTo(QMenu& menu, QToolBar& strip)
{
    for (const Slot& slot : tools_) {
        if (slot.startsGroup) {
            menu.addSeparator(); // A menu shows no two in a row by itself.
            QAction* gap = strip.addSeparator();
            gap->setVisible(slot.action->isVisible());
            connect(slot.action, &QAction::visibleChanged, gap,
                    [gap, action = slot.action] { gap->setVisible(action->isVisible()); });
        }
        menu.addAction(slot.action);
        strip.addAction(slot.action);
    }
    menu.addSeparator();
    menu.addActions(forStrokes_);
    menu.addAction(removeStrokes_);
    sizeControl_ = strip.addWidget(brushSize_.makeControl());
    showTool();
}

void ToolBox::add(std::unique_ptr<Tool> tool, bool startsGroup)
{
    const Tool::Description description = tool->description();
    QAction* action = makeAction(this, description.name, Icon::No, description.text, {},
                                 [this, own = tool.get()] { takeUp(*own); });
    action->setIcon(themedIcon(description.icon));
    action->setShortcuts(description.keys);
    explained(action, tr("%1: %2").arg(action->iconText(), description.hint))->setCheckable(true);
    tools_.push_back({std::move(tool), action, startsGroup});
}

Tool& ToolBox::firstTool() const
{
    if (document_.project().counting.isOn) {
        return hand();
    }
    const auto picking =
        std::ranges::find(tools_, Tool::Task::Selecting, [](const Slot& slot) { return slot.tool->task(); });
    if (document_.project().settings.find<Teaching>() != nullptr) {
        return *std::ranges::find(tools_, action("brush"), &Slot::action)->tool;
    }
    return document_.project().isSelecting() ? *picking->tool : hand();
}

void ToolBox::takeUp(Tool& tool)
{
    inHand_ = &tool;
    pressed_ = nullptr;
    for (const Slot& slot : tools_) {
        (*slot.tool).reset();
        slot.action->setChecked(slot.tool.get() == &tool);
    }
    tool.prepare(panes_.scale() / window_->devicePixelRatioF());
    panes_.camera().setSketch({}, tool.grabsCorners());
    adaptView();
    showTool();
}

void ToolBox::adaptView()
{
    const bool peeking = originalHeld_ || inHand_->needsOriginal();
    const bool restFaint = inHand_->ring() > 0;
    if (view_->peeking != peeking || view_->restFaint != restFaint) {
        view_.update([&](ViewState::Values& values) {
            values.peeking = peeking;
            values.restFaint = restFaint;
        });
    }
}

void ToolBox::showTool()
{
    const Tool::Description description = inHand_->description();
    panes_.camera().setPointer(spaceHeld_ ? Qt::OpenHandCursor : description.cursor,
                               spaceHeld_ ? 0 : inHand_->ring());
    for (QAction* action : std::as_const(forStrokes_)) {
        action->setEnabled(inHand_->ring() > 0);
    }
    if (sizeControl_ != nullptr) {
        sizeControl_->setVisible(inHand_->ring() > 0);
    }
    const Project& project = document_.project();
    const QString text =
        project.counting.isOn && inHand_ == &hand()
            ? tr("Click an object to find it in the table. Press C to delete, split or join objects")
            : description.hint;
    Q_EMIT hint(project.photo() != nullptr ? text : QString());
}

bool ToolBox::isOwnCanvas(const QObject* object) const
{
    const auto* canvas = qobject_cast<const Canvas*>(object);
    return canvas != nullptr && &canvas->camera() == &panes_.camera();
}

bool ToolBox::eventFilter(QObject* watched, QEvent* event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return watched->isWidgetType() && static_cast<QWidget*>(watched)->window() == window_ &&
               panes_.isVisible() && handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
        return isOwnCanvas(watched) &&
               handleMouse(*static_cast<Canvas*>(watched), *static_cast<QMouseEvent*>(event));
    case QEvent::ContextMenu:
        return isOwnCanvas(watched) && takesRightButton() &&
               static_cast<QContextMenuEvent*>(event)->reason() == QContextMenuEvent::Mouse;
    case QEvent::Leave:
        if (isOwnCanvas(watched)) {
            pointer_.reset();
            inHand_->leave();
        }
        return false;
    case QEvent::WindowDeactivate: // Another window would get the release.
        letGoOfKeys();
        return false;
    default:
        return false;
    }
}

bool ToolBox::handleKey(QKeyEvent& event)
{
    const bool isPress = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Escape && inHand_ != &hand()) {
        event.accept(); // It puts the tool down, and does not cancel what the tool has just begun.
        return !isPress || follow(Tool::Outcome::Finished);
    }
    if ((event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) && isPress &&
        !inHand_->sketch().empty()) {
        return follow(inHand_->confirm());
    }
    if ((event.key() == Qt::Key_Control || event.key() == Qt::Key_Alt) &&
        event.type() != QEvent::ShortcutOverride && pointer_ && takesRightButton()) {
        pointer_->keys.setFlag(event.key() == Qt::Key_Alt ? Qt::AltModifier : Qt::ControlModifier, isPress);
        inHand_->move(*pointer_);
    }
    if (event.type() != QEvent::ShortcutOverride) {
        return handleHeldKey(event);
    }
    if (pressed_ != nullptr && pressed_ != &hand()) {
        event.accept(); // No command, such as Undo, may change what a drag is under way on.
        return true;
    }
    return false;
}

bool ToolBox::handleHeldKey(const QKeyEvent& event)
{
    const bool isPress = event.type() == QEvent::KeyPress;
    QWidget* focus = QApplication::focusWidget();
    if (event.key() == Qt::Key_O && (isPress ? event.modifiers() == Qt::NoModifier : originalHeld_)) {
        if (!event.isAutoRepeat()) {
            originalHeld_ = isPress;
            adaptView();
        }
        return true;
    }
    // Away from the picture, Space presses the button that has the focus.
    if (event.key() != Qt::Key_Space ||
        !(spaceHeld_ || (isPress && (panes_.underMouse() || isOwnCanvas(focus))))) {
        return false;
    }
    if (!event.isAutoRepeat()) {
        if (!isPress && !pannedWithSpace_ && inHand_ == &hand() && isOwnCanvas(focus)) {
            static_cast<Canvas*>(focus)->clickMiddle(event.modifiers());
        }
        spaceHeld_ = isPress;
        pannedWithSpace_ = false;
        showTool();
    }
    return true;
}

void ToolBox::letGoOfKeys()
{
    if (std::exchange(spaceHeld_, false)) {
        showTool();
    }
    originalHeld_ = false;
    adaptView();
}

bool ToolBox::handleMouse(Canvas& canvas, const QMouseEvent& event)
{
    constexpr double grabDistance = 9; // On the screen.
    const Pointer pointer{canvas.toWidget().inverted().map(event.position()),
                          canvas.pixelAt(event.position()), grabDistance / canvas.toWidget().m11(),
                          event.modifiers(), event.button() == Qt::RightButton};
    pointer_ = pointer;
    pointer_->isRightButton = false;
    const bool isPanning = pressed_ == nullptr && (spaceHeld_ || event.buttons().testFlag(Qt::MiddleButton));
    isPanning ? inHand_->leave() : inHand_->move(pointer);
    Tool::Outcome outcome = Tool::Outcome::Ignored;
    const bool isOwnButton =
        event.button() == Qt::LeftButton || (pointer.isRightButton && takesRightButton());
    if (event.type() == QEvent::MouseButtonRelease) {
        // Space may have been pressed or let go since, so the release follows the press.
        Tool* tool = event.button() == button_ ? std::exchange(pressed_, nullptr) : nullptr;
        outcome = tool != nullptr ? tool->release(pointer) : outcome;
    } else if (isOwnButton && spaceHeld_) {
        pannedWithSpace_ = true;
    } else if (isOwnButton && !canvas.isOnWipeHandle(event.position())) {
        button_ = event.button();
        if (inHand_ != &hand()) {
            Q_EMIT canvas.focused(); // A tool works on the run that it is used on.
        }
        pressed_ = inHand_;
        outcome = event.type() == QEvent::MouseButtonPress ? inHand_->press(pointer)
                                                           : inHand_->doubleClick(pointer);
    }
    panes_.camera().setSketch(toQPolygon(inHand_->sketch()), inHand_->grabsCorners());
    return follow(outcome);
}

bool ToolBox::follow(Tool::Outcome outcome)
{
    if (outcome == Tool::Outcome::Finished) {
        // Esc gives up a drag first, and only then the tool.
        takeUp(takesRightButton() && pressed_ != nullptr ? *inHand_ : hand());
    }
    return outcome != Tool::Outcome::Ignored;
}

void ToolBox::refresh()
{
    const Project& project = document_.project();
    const std::pair picture(fileOf(project.subject), project.photo() != nullptr ? project.photo()->page : 0);
    if (std::exchange(picture_, picture) != picture) {
        inHand_->reset();
    }

    for (const Slot& slot : tools_) {
        slot.action->setVisible(isOnOffer(*slot.tool, project));
        slot.action->setEnabled(slot.tool->suits(project));
    }
    const bool teaches = project.settings.find<Teaching>() != nullptr;
    const bool wasTeaching = std::exchange(teaching_, teaches);
    const bool wasCounting = std::exchange(counting_, project.counting.isOn);
    if (std::exchange(selecting_, project.isSelecting()) != project.isSelecting() || wasTeaching != teaches ||
        wasCounting != counting_) {
        takeUp(firstTool());
    }
    if (inHand_ != &hand() && !(inHand_->suits(project) && isOnOffer(*inHand_, project))) {
        takeUp(hand());
    }
    removeStrokes_->setVisible(!selecting_);
    removeStrokes_->setText(teaches ? tr("Remove &All Strokes of This Photo")
                                    : tr("Remove &All Corrections of This Photo"));
    removeStrokes_->setEnabled(project.photo() != nullptr &&
                               project.corrections.contains(project.photo()->page));
}

} // namespace swarmseg
