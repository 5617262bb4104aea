#pragma once

#include "ui/document/run_list.h"
#include "ui/document/view_state.h"
#include "ui/widgets/actions.h"

#include <QWidget>

class QActionGroup;
class QMenu;
class QToolBar;

namespace swarmseg {

class PaneGrid;

/// The views, the arrangement of the panes and the panels, the zoom and the theme.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    ViewCommands(const RunList& runs, ViewState& view, PaneGrid& panes, QWidget* window);

    void addTo(QMenu& menu, QToolBar& bar);

private:
    void addView(View view, const QString& name, const QString& text, const QString& help);
    QAction* newSwitch(const QString& name, Icon icon, const QString& text, const QString& key,
                       bool ViewState::Values::* value);
    void addOpacity(QToolBar& bar);
    void addZoom(QMenu& menu, QToolBar& bar);
    void addLayouts(QMenu& menu);
    void addThemes(QMenu& menu);
    void refresh();

    const RunList& runs_;
    ViewState& view_;
    PaneGrid& panes_;
    QWidget* window_;
    QActionGroup* views_;
    QList<QAction*> needingInput_;
};

} // namespace swarmseg
