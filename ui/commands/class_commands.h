#pragma once

#include "ui/document/editor.h"

#include <QAction>
#include <QObject>
#include <QString>
#include <QWidget>
#include <functional>

class QAction;
class QMenu;

namespace swarmseg {

class ToolBox;

/// Editing the classes, pinning colours, and setting the scale.
class ClassCommands : public QObject {
    Q_OBJECT

public:
    ClassCommands(Document& document, Editor& editor, const ToolBox& tools, QWidget* window);

    void addTo(QMenu& menu);
    /// What can be done to the selected classes.
    QList<QAction*> onSelected() const { return {rename_, recolor_, merge_, leaveOut_, split_, copyHex_}; }

    /// For the list of classes: all that it offers, and those that have a button.
    QList<QAction*> forList() const { return onSelected() << add_; }
    QList<QAction*> forButtons() const { return {rename_, recolor_, merge_, leaveOut_, add_}; }

private:
    const ShownClass& firstSelected() const;

    void askForName();
    void askForColor();
    void askForScale();
    void refresh();

    Document& document_;
    Editor& editor_;
    QWidget* window_;
    QAction* rename_;
    QAction* recolor_;
    QAction* merge_;
    QAction* leaveOut_;
    QAction* split_;
    QAction* copyHex_;
    QAction* add_;
    QAction* pin_;
    QAction* unpin_;
    QAction* scale_;
    QAction* ruler_;
    QAction* byDpi_;
};

} // namespace swarmseg
