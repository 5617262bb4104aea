#pragma once

#include "core/workflows/exports/exports.h"
#include "ui/commands/exporter.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/document/document.h"
#include "ui/document/view_state.h"

#include <QList>
#include <QObject>
#include <QWidget>

#include <utility>
#include <vector>

class QAction;
class QMenu;

namespace swarmseg {

class PlotPanel;

/// What can be exported or copied of the runs. Each takes them as they are when the command is given.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    ExportCommands(const Document& document, const ViewState& view, const PlotPanel& plots,
                   Exporter& exporter, QWidget* window);

    /// Opens the export dialog.
    QAction* exportAction() const { return action("picture"); }
    /// Opens it at the export of that name.
    QAction* action(const QString& name) const;
    void addCopiesTo(QMenu& menu);
    QAction* copyObjectAction() const { return objectCopies_.front(); }

private:
    const Comparison& comparison() const { return document_.runs().comparison(); }
    void showDialog(const Export& first);
    void start(const Export& what, const ExportJob& job);
    /// `draw` is given the selected objects and the box around them, on another thread.
    void addObjectCopy(const QString& name, const QString& text,
                       QImage (*draw)(const Scene&, const Box&, const std::stop_token&));
    void refresh();
    Drawing currentPlot(const PlotLayout& layout) const;
    ExportJob jobFor(const Export& what, const ExportChoices& choices) const;

    const Document& document_;
    const ViewState& view_;
    const PlotPanel& plots_;
    Exporter& exporter_;
    QWidget* window_;
    ExportChoices choices_; ///< As they were last used.
    std::vector<std::pair<const Export*, QAction*>> exports_;
    QList<QAction*> copies_;
    QList<QAction*> objectCopies_;
    QAction* copyCommand_ = nullptr;
};

} // namespace swarmseg
