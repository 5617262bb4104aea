#include "ui/commands/export_commands.h"

#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/command_line.h"
#include "core/workflows/comparison/comparison_files.h"
#include "ui/panels/plot_panel.h"
#include "ui/plots/chart_view.h"
#include "ui/plots/comparison_plots.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QChar>
#include <QKeySequence>
#include <QMenu>
#include <QString>
#include <QStringList>
#include <algorithm>
#include <stop_token>

namespace swarmseg {

ExportCommands::ExportCommands(const Document& document, const ViewState& view, const PlotPanel& plots,
                               Exporter& exporter, QObject* parent)
    : QObject(parent), document_(document), view_(view), plots_(plots), exporter_(exporter)
{
    connect(&document_.runs(), &RunList::changed, this, &ExportCommands::refresh);
}

void ExportCommands::addExportsTo(QMenu& menu)
{
    for (const Export& what : allExports()) {
        if (what.startsGroup) {
            menu.addSeparator();
        }
        QAction* action =
            makeAction(this, toQString("export-" + what.name), Icon::No, toQString(what.menuText),
                       toQString(what.shortcut), [this, &what] { start(what); });
        menu.addAction(action);
        exports_.emplace_back(&what, action);
    }
    refresh();
}

void ExportCommands::addCopiesTo(QMenu& menu)
{
    copyCommand_ =
        makeAction(this, "copy-command", Icon::No, tr("Copy as Command &Line"), tr("Ctrl+Shift+C"), [this] {
            exporter_.toClipboard(toQString(commandLineFor(document_.project(), comparison())));
        });
    copies_ = {
        makeAction(this, "copy-picture", Icon::No, tr("&Copy Picture"), QKeySequence::Copy,
                   [this] {
                       exporter_.toClipboard(
                           [shown = comparison().scene(comparison().selected, view_->options)](
                               const auto& cancel) {
                               return toImage(shown, Viewport::whole(*shown.photo), cancel);
                           });
                   }),
        makeAction(this, "copy-sheet", Icon::No, tr("Copy Comparison &Sheet"), {},
                   [this] {
                       exporter_.toClipboard(
                           [runs = comparison(), options = view_->options](const auto& cancel) {
                               return comparisonSheet(runs, options, cancel);
                           });
                   }),
        makeAction(this, "copy-plot", Icon::No, tr("Copy Pl&ot"), {},
                   [this] {
                       exporter_.toClipboard([plot = currentPlot()](const auto&) { return plot.toImage(); });
                   }),
        makeAction(this, "copy-table", Icon::No, tr("Copy &Table of Runs"), {},
                   [this] { exporter_.toClipboard(toQString(measuresCsv(comparison(), '\t').rows())); }),
        copyCommand_};
    menu.addActions(copies_);
    refresh();
}

void ExportCommands::start(const Export& what)
{
    ExportJob job{comparison(), view_->options};
    job.comparison.protectedFiles.push_back(document_.origin().file);
    if (what.plots != Export::Plots::None) {
        job.plots =
            what.plots == Export::Plots::All ? comparisonPlots(comparison()) : std::vector{currentPlot()};
    }
    const auto write = [&what, job](const Path& target, const std::stop_token& cancel) {
        ExportJob own = job;
        own.cancel = cancel;
        what.write(target, own);
    };
    const QString title = tr("Export: %1").arg(toQString(what.menuText).remove('&').remove(QChar(u'…')));
    if (what.filters.empty()) {
        exporter_.toFolder(title, write);
        return;
    }
    QStringList filters;
    std::ranges::transform(what.filters, std::back_inserter(filters), toQString);
    const Path input = document_.input()->file();
    exporter_.toFile(title, (input.empty() ? "picture" : input.stem().string()) + "-" + what.suffixFor(job),
                     filters, write);
}

void ExportCommands::refresh()
{
    const bool isTable = comparison().input && !comparison().input->isPhoto();
    for (const auto& [what, action] : exports_) {
        action->setEnabled(what->appliesTo(comparison()));
        action->setVisible(what->needs == Export::Needs::AnyRun ||
                           isTable == (what->needs == Export::Needs::Table));
    }
    const bool finished = document_.runs().size() > 0 && comparison().isFinished();
    for (QAction* action : std::as_const(copies_)) {
        action->setEnabled(finished && (action != copyCommand_ || hasCommandLine(comparison())));
    }
}

Drawing ExportCommands::currentPlot() const
{
    return ChartView::record(plots_.currentChart().title, plots_.currentChart());
}

} // namespace swarmseg
