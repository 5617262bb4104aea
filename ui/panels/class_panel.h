#pragma once

#include "ui/document/run_list.h"
#include "ui/document/view_state.h"
#include "ui/widgets/deferred.h"
#include "ui/widgets/grid_model.h"

#include <QWidget>

class QLabel;

namespace swarmseg {

class GridView;

/// The classes of the selected run, with their colours and shares.
class ClassPanel : public QWidget {
    Q_OBJECT

public:
    ClassPanel(RunList& runs, ViewState& view, QWidget* parent = nullptr);

    /// Chooses the class of a pixel; with Shift or Ctrl, as well as those chosen already.
    void chooseAt(QPoint pixel, Qt::KeyboardModifiers modifiers);

    /// `menu` is for the list; the first of it also answers a double click.
    void addCommands(const QList<QAction*>& menu, const QList<QAction*>& buttons);

private:
    void refresh();
    void forgetStaleChoice();
    GridModel::Row rowOf(const Contender& selected, ClassId id, Color color) const;

    RunList& runs_;
    ViewState& view_;
    QLabel* title_;
    QLabel* subtitle_;
    GridView* list_;
    const Run* regions_ = nullptr; ///< Only compared.
    Deferred refreshing_;
};

} // namespace swarmseg
