#pragma once

#include "ui/document/editor.h"

class QAction;
class QMenu;

namespace swarmseg {

/// What can be done to selected objects, beyond what can be done to any class. They show only while the user
/// is selecting.
class ObjectCommands : public QObject {
    Q_OBJECT

public:
    ObjectCommands(const Document& document, Editor& editor, QWidget* window);

    QAction* action(const QString& name) const;
    void addTo(QMenu& menu) const;

private:
    void refresh();

    const Document& document_;
    Editor& editor_;
    QAction* add_;
    QAction* invert_;
    QAction* cluster_;
    QAction* remove_;
};

} // namespace swarmseg
