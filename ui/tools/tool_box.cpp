#include "ui/tools/tool_box.h"

#include "ui/canvas/canvas.h"
#include "ui/tools/eyedropper_tool.h"
#include "ui/tools/polygon_tool.h"
#include "ui/tools/rectangle_tool.h"
#include "ui/tools/reshape_tool.h"
#include "ui/tools/ruler_tool.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QApplication>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWidget>

namespace swarmseg {

ToolBox::ToolBox(const Document& document, Editor& editor, Camera& camera, QWidget* parent)
    : QObject(parent), document_(document), camera_(camera)
{
    add(std::make_unique<EyedropperTool>(editor));
    for (const bool excludes : {false, true}) {
        add(std::make_unique<RectangleTool>(editor, excludes));
        add(std::make_unique<PolygonTool>(editor, excludes));
    }
    add(std::make_unique<ReshapeTool>(document, editor));
    add(std::make_unique<RulerTool>(editor, parent));
    connect(&document_, &Document::opened, this, [this] { takeUp(nullptr); });
    connect(&document_, &Document::changed, this, &ToolBox::refresh);
    refresh();
}

QAction* ToolBox::action(const QString& name) const
{
    return findChild<QAction*>(name);
}

void ToolBox::add(std::unique_ptr<Tool> tool)
{
    const Tool::Description description = tool->description();
    QAction* action = makeAction(this, description.name, Icon::No, description.text, description.shortcut,
                                 [this, own = tool.get()](bool on) { takeUp(on ? own : nullptr); });
    action->setIcon(themedIcon(description.icon));
    explained(action, description.hint)->setCheckable(true);
    tools_.emplace_back(std::move(tool), action);
}

void ToolBox::takeUp(Tool* tool)
{
    inHand_ = tool;
    for (const auto& [each, action] : tools_) {
        each->reset();
        action->setChecked(each.get() == tool);
    }
    camera_.setSketch({}, tool != nullptr && tool->grabsCorners());
    tool == nullptr ? QCoreApplication::instance()->removeEventFilter(this)
                    : QCoreApplication::instance()->installEventFilter(this);
    Q_EMIT hint(tool == nullptr ? QString()
                                : tr("%1. Esc puts the tool down.").arg(tool->description().hint));
}

bool ToolBox::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept(); // It puts the tool down, and does not cancel what the tool has just begun.
        return true;
    }
    Tool::Outcome outcome = Tool::Outcome::Ignored;
    const auto* canvas = qobject_cast<Canvas*>(watched);
    const int key = event->type() == QEvent::KeyPress && QApplication::activeModalWidget() == nullptr &&
                            QApplication::activePopupWidget() == nullptr
                        ? static_cast<QKeyEvent*>(event)->key()
                        : 0;
    if (key == Qt::Key_Escape) {
        outcome = Tool::Outcome::Finished;
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !inHand_->sketch().empty()) {
        outcome = inHand_->confirm();
    } else if (const auto* mouse = canvas != nullptr && &canvas->camera() == &camera_
                                       ? dynamic_cast<QMouseEvent*>(event)
                                       : nullptr) {
        outcome = handle(*canvas, *mouse);
        camera_.setSketch(toQPolygon(inHand_->sketch()), inHand_->grabsCorners());
    }
    if (outcome == Tool::Outcome::Finished) {
        takeUp(nullptr);
    }
    return outcome != Tool::Outcome::Ignored;
}

Tool::Outcome ToolBox::handle(const Canvas& canvas, const QMouseEvent& event)
{
    constexpr double grabDistance = 9; // On the screen.
    const Pointer pointer{canvas.toWidget().inverted().map(event.position()),
                          canvas.pixelAt(event.position()), grabDistance / canvas.toWidget().m11()};
    inHand_->move(pointer);
    if (event.button() != Qt::LeftButton) {
        return Tool::Outcome::Ignored;
    }
    if (event.type() == QEvent::MouseButtonDblClick) {
        return inHand_->confirm();
    }
    return event.type() == QEvent::MouseButtonPress ? inHand_->press(pointer) : inHand_->release(pointer);
}

void ToolBox::refresh()
{
    const ProjectPhoto* photo = document_.project().photo();
    for (const auto& [tool, action] : tools_) {
        action->setEnabled(photo != nullptr && tool->suits(*photo));
        if (tool.get() == inHand_ && !action->isEnabled()) {
            takeUp(nullptr);
        }
    }
}

} // namespace swarmseg
