#pragma once

#include "ui/document/editor.h"

class QAction;
class QMenu;

namespace swarmseg {

/// Using and saving recipes and palettes, and the question before edits are lost.
class RecipeCommands : public QObject {
    Q_OBJECT

public:
    RecipeCommands(const Document& document, Editor& editor, QWidget* window);

    void addTo(QMenu& file);

    /// Calls `proceed` at once if nothing is unsaved; else once the user has saved the edits or given them
    /// up.
    void whenSafe(const std::function<void()>& proceed);

Q_SIGNALS:
    void saved(const QString& file);

private:
    void save(const std::function<void()>& then);

    void refresh();

    const Document& document_;
    Editor& editor_;

    QWidget* window_;
};

} // namespace swarmseg
