#pragma once

#include "ui/document/editor.h"

#include <QWidget>

class QAction;

namespace swarmseg {

/// The menu that a right click on the picture opens. It acts on the class under the cursor.
class PictureMenu : public QObject {
    Q_OBJECT

public:
    /// `classCommands` act on the selected classes, in groups.
    PictureMenu(const Document& document, Editor& editor, std::vector<QList<QAction*>> classCommands,
                QWidget* window);

    void popUp(std::optional<QPoint> pixel, QPoint onScreen, const QList<QAction*>& runCommands);

private:
    const Document& document_;
    Editor& editor_;
    std::vector<QList<QAction*>> classCommands_;
    QWidget* window_;
};

} // namespace swarmseg
