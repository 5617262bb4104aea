#include "ui/commands/export_commands.h"

#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/command_line.h"
#include "core/workflows/comparison/comparison_files.h"
#include "ui/dialogs/export_dialog.h"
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
                               Exporter& exporter, QWidget* window)
    : QObject(window), document_(document), view_(view), plots_(plots), exporter_(exporter), window_(window)
{
    for (const Export& what : allExports()) {
        QAction* own = makeAction(this, toQString("export-" + what.name), Icon::No,
                                  tr("Export %1…").arg(toQString(what.title)), toQString(what.shortcut),
                                  [this, &what] { showDialog(what); });
        window->addAction(own); // Or its key would not work, since it is in no menu.
        exports_.emplace_back(&what, own);
    }
    exportAction()->setText(tr("&Export…"));
    exportAction()->setIcon(themedIcon("export"));
    explained(exportAction(), tr("Save the picture, cut-outs, masks, tables or plots"))
        ->setIconText(tr("Export"));
    action("cutout")->setText(tr("E&xport as a Cut-out…"));
    action("mask")->setText(tr("Export as a Mas&k…"));
    connect(&document_.runs(), &RunList::changed, this, &ExportCommands::refresh);
    refresh();
}

QAction* ExportCommands::action(const QString& name) const
{
    return findChild<QAction*>("export-" + name);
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

ExportJob ExportCommands::jobFor(const Export& what) const
{
    ExportJob job{comparison(), view_->options};
    job.comparison.sourceFiles.push_back(document_.origin().file);
    if (what.plots != Export::Plots::None) {
        job.plots =
            what.plots == Export::Plots::All ? comparisonPlots(comparison()) : std::vector{currentPlot()};
    }
    return job;
}

void ExportCommands::showDialog(const Export& first)
{
    auto* dialog =
        new ExportDialog(comparison(), std::bind_front(&ExportCommands::jobFor, this), first, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (const Export& what = dialog->chosen(); what.appliesTo(comparison())) {
            start(what, jobFor(what));
        }
    });
    // A file that was still being read may take the place of what the dialog shows.
    connect(&document_, &Document::changed, dialog, &QDialog::reject);
    dialog->open();
}

void ExportCommands::start(const Export& what, const ExportJob& job)
{
    const auto write = [&what, job](const Path& target, const std::stop_token& cancel) {
        ExportJob own = job;
        own.cancel = cancel;
        what.write(target, own);
    };
    const QString title = tr("Export: %1").arg(toQString(what.title));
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
    for (const auto& [what, own] : exports_) {
        own->setEnabled(what->appliesTo(comparison()));
    }
    const bool finished = document_.runs().size() > 0 && comparison().isFinished();
    for (QAction* action : std::as_const(copies_)) {
        action->setEnabled(finished && (action != copyCommand_ || hasCommandLine(comparison())));
    }
}

Drawing ExportCommands::currentPlot() const
{
    const Chart chart = plots_.currentChart();
    return ChartView::record(chart.title, chart);
}

} // namespace swarmseg
