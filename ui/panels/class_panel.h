#pragma once

#include "ui/document/editor.h"
#include "ui/document/view_state.h"
#include "ui/widgets/deferred.h"
#include "ui/widgets/grid_model.h"

#include <QAction>
#include <QList>
#include <QPoint>
#include <QString>
#include <QWidget>
#include <vector>

class QLabel;

namespace swarmseg {

class GridView;

/// The classes of the selected run, with their colours and shares.
class ClassPanel : public QWidget {
    Q_OBJECT

public:
    ClassPanel(const RunList& runs, Editor& editor, const ViewState& view, QWidget* parent = nullptr);

    /// Selects the class of a pixel; with Shift or Ctrl, as well as those selected already.
    void selectAt(QPoint pixel, Qt::KeyboardModifiers modifiers);
    /// `menu` is for the list; the first of it also answers a double click. The buttons show while a class is
    /// selected.
    void addCommands(const QList<QAction*>& menu, const QList<QAction*>& buttons);

private:
    void refresh();
    /// The tally of the selected area, if that is a counted one.
    const AreaTally* selectedArea(const Legend& legend) const;
    QString subtitleOf(const Legend& legend, const AreaTally* area) const;
    GridModel::Row headerOf() const;
    GridModel::Row rowOf(const ShownClass& own, double share, Color color) const;

    const RunList& runs_;
    Editor& editor_;
    const ViewState& view_;

    QWidget* buttons_;
    QLabel* title_;
    QLabel* subtitle_;
    GridView* list_;
    std::vector<ClassId> listed_; ///< The class of each row.
    Deferred refreshing_;
};

} // namespace swarmseg
