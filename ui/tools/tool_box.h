#pragma once

#include "ui/tools/tool.h"

#include <QEvent>
#include <QObject>
#include <QString>
#include <QWidget>
#include <memory>
#include <utility>
#include <vector>

class QAction;
class QMouseEvent;

namespace swarmseg {

class Camera;
class Canvas;

/// The tools with an action each. It hands the mouse on any canvas of its camera to the one that is taken up.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(const Document& document, Editor& editor, Camera& camera, QWidget* parent);

    QAction* action(const QString& name) const;

Q_SIGNALS:
    /// What to do with the tool in hand; empty once it is put down.
    void hint(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void add(std::unique_ptr<Tool> tool);
    /// Null puts the one in hand down.
    void takeUp(Tool* tool);
    Tool::Outcome handle(const Canvas& canvas, const QMouseEvent& event);
    void refresh();

    const Document& document_;
    Camera& camera_;
    std::vector<std::pair<std::unique_ptr<Tool>, QAction*>> tools_;
    Tool* inHand_ = nullptr;
};

} // namespace swarmseg
