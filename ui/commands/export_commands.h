#pragma once

#include "core/io/drawing.h"
#include "ui/commands/exporter.h"
#include "ui/document/document.h"
#include "ui/document/view_state.h"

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
    void addClassExportsTo(QMenu& menu);
    QAction* add(QMenu& menu, const QString& name, const QString& text, const QKeySequence& key,
                 std::function<void()> command);
    const Comparison& comparison() const { return document_.runs().comparison(); }
    Scene scene() const { return comparison().scene(comparison().selected, view_->options); }
    Scene flatScene() const { return comparison().scene(comparison().selected, {}); }
    const Legend& legend() const { return document_.runs().selected()->legend; }
    std::vector<ClassId> chosen() const { return legend().among(view_->options.chosen); }
    void toFile(const QString& title, const std::string& suffix, const QStringList& filters,
                const Exporter::Write& write);
    void exportEverything();
    void refresh();
    Drawing currentPlot() const;
    QString commandLine() const;

    const Document& document_;
    const ViewState& view_;
    const PlotPanel& plots_;
    Exporter& exporter_;
    QList<QAction*> needingPhoto_;
    QList<QAction*> needingChoice_;
};

} // namespace swarmseg
