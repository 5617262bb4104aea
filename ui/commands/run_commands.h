#pragma once

#include "ui/document/activities.h"
#include "ui/document/document.h"
#include "ui/document/editor.h"

#include <QAction>
#include <QList>

class QAction;
class QActionGroup;
class QMenu;
class QToolBar;

namespace swarmseg {

/// Choosing the task, starting and ending runs, and what can be done to the selected one.
class RunCommands : public QObject {
    Q_OBJECT

public:
    RunCommands(Document& document, Editor& editor, const Activities& activities, QWidget* window);

    QAction* cancelAction() const { return cancel_; }
    void addTo(QMenu& menu, QToolBar& bar);

private:
    /// `enter` makes a project take up the task, and `isOn` tells whether it has.
    void addTask(const QString& name, const QString& text, const QString& help, const Document::Edit& enter,
                 const std::function<bool(const Project&)>& isOn);
    void listEntrants();
    void selectNext(int step);
    void refresh();

    Document& document_;
    RunList& runs_;
    const Activities& activities_;
    QMenu* entrants_;
    QActionGroup* tasks_;
    QAction* count_;
    QAction* run_;
    QAction* compare_;
    QAction* stop_;
    QAction* cancel_;
    QAction* keep_;
    QList<QAction*> onSelected_;
};

} // namespace swarmseg
