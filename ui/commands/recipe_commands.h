#pragma once

#include "ui/commands/exporter.h"
#include "ui/document/editor.h"

class QAction;
class QMenu;

namespace swarmseg {

/// Keeping the classes: recipes, palettes, masks and cut-outs, and the question before edits are lost.
class RecipeCommands : public QObject {
    Q_OBJECT

public:
    RecipeCommands(const Document& document, Editor& editor, Exporter& exporter, QWidget* window);

    void addTo(QMenu& file, QMenu& exports);

    /// Calls `proceed` at once if nothing is unsaved; else once the user has saved the edits or given them
    /// up.
    void whenSafe(const std::function<void()>& proceed);

Q_SIGNALS:
    void saved(const QString& file);

private:
    void save(const std::function<void()>& then);
    void addClassExports(QMenu& exports);
    void refresh();

    const Document& document_;
    Editor& editor_;
    Exporter& exporter_;
    QWidget* window_;
};

} // namespace swarmseg
