#pragma once

#include "core/workflows/exports/exports.h"
#include "ui/commands/exporter.h"
#include "ui/document/document.h"
#include "ui/document/view_state.h"

#include <QList>
#include <QObject>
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
                   Exporter& exporter, QObject* parent);

    void addExportsTo(QMenu& menu);
    void addCopiesTo(QMenu& menu);

private:
    const Comparison& comparison() const { return document_.runs().comparison(); }
    void start(const Export& what);
    void refresh();
    Drawing currentPlot() const;

    const Document& document_;
    const ViewState& view_;
    const PlotPanel& plots_;
    Exporter& exporter_;
    std::vector<std::pair<const Export*, QAction*>> exports_;
    QList<QAction*> copies_;
    QAction* copyCommand_ = nullptr;
};

} // namespace swarmseg
