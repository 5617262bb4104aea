#pragma once

#include "ui/canvas/picker.h"
#include "ui/document/editor.h"
#include "ui/document/view_state.h"

class QAction;
class QMenu;

namespace swarmseg {

class SegmentPage;

/// Editing the classes, and setting the counted area and the scale.
class ClassCommands : public QObject {
    Q_OBJECT

public:
    ClassCommands(Document& document, Editor& editor, ViewState& view, SegmentPage& page, QWidget* window);

    void addTo(QMenu& menu);

Q_SIGNALS:
    /// What to do with the tool in hand; empty once it is put down.
    void hint(const QString& text);

private:
    void addEdits();
    void addTools();
    QAction* newTool(Picker::Tool tool, const QString& name, const QString& text, const QString& key,
                     const QString& help);
    /// The chosen classes that the selected run has.
    std::vector<ClassId> chosen() const;
    const ShownClass& firstChosen() const;
    void restyle(const QString& what, const std::function<void(ClassStyle&)>& change);
    void regroup(const QString& what, const std::function<void(Legend&)>& change);
    void askForText(const QString& title, const QString& label, const QString& text,
                    const std::function<void(const QString&)>& use);
    void askForColor();
    void askForScale();
    void refresh();

    Document& document_;
    Editor& editor_;
    ViewState& view_;
    QWidget* window_;
    Picker* picker_;
    QList<QAction*> edits_;
    QList<QAction*> tools_;
};

} // namespace swarmseg
