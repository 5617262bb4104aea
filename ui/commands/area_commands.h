#pragma once

#include "ui/document/editor.h"
#include "ui/document/view_state.h"

#include <QObject>
#include <QString>
#include <QWidget>
#include <functional>
#include <vector>

class QAction;
class QMenu;

namespace swarmseg {

class AreaPanel;
class ToolBox;

/// Adding areas, and what can be done to the one that is selected in their list.
class AreaCommands : public QObject {
    Q_OBJECT

public:
    AreaCommands(const Document& document, Editor& editor, ViewState& view, const ToolBox& tools,
                 AreaPanel& panel, QWidget* window);

    void addTo(QMenu& menu);

private:
    /// Null if none is selected.
    const Area* selected() const;
    void editSelected(
        const QString& what,
        const std::function<void(std::vector<Area>& areas, std::vector<Area>::iterator area)>& change);
    void askForName();
    void askForMask();
    void refresh();

    const Document& document_;
    Editor& editor_;
    ViewState& view_;
    const ToolBox& tools_;
    QWidget* window_;
    QAction* maskFile_;
    QAction* rename_;
    QAction* exclude_;
    QAction* remove_;
    QAction* removeAll_;
};

} // namespace swarmseg
