#include "ui/commands/export_commands.h"

#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/command_line.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/comparison/quality.h"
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
        QAction* own = makeAction(
            this, toQString("export-" + what.name), Icon::No, tr("Export %1…").arg(toQString(what.title)),
            toQString(what.shortcut), [this, &what] {
                // What a selection or a count is mostly made for.
                const char* usual = comparison().isOfObjects() ? "object" : "picture";
                showDialog(what.name == "picture" ? exportNamed(comparison().countPlan ? "objects" : usual)
                                                  : what);
            });
        window->addAction(own); // Or its key would not work, since it is in no menu.
        exports_.emplace_back(&what, own);
    }
    exportAction()->setText(tr("&Export…"));
    exportAction()->setIcon(themedIcon("export"));
    explained(exportAction(), tr("Save the picture, cut-outs, masks, tables or plots"))
        ->setIconText(tr("Export"));
    action("cutout")->setText(tr("E&xport as a Cut-out…"));
    action("object")->setText(tr("Export Cut-out…"));
    explained(action("object"), tr("Save the object with its soft edge, or its matte"))
        ->setIconText(tr("Export Cut-out…"));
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
    copies_ = {makeAction(this, "copy-picture", Icon::No, tr("&Copy Picture"), QKeySequence::Copy,
                          [this] {
                              exporter_.toClipboard(
                                  [runs = comparison(), options = view_->options](const auto& cancel) {
                                      const Scene shown = runs.finishedScene(options, cancel);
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
                              exporter_.toClipboard([plot = currentPlot(choices_.plots)](const auto&) {
                                  return plot.toImage();
                              });
                          }),
               makeAction(this, "copy-table", Icon::No, tr("Copy &Table of Runs"), {},
                          [this] {
                              exporter_.textToClipboard([runs = comparison()](const std::stop_token& cancel) {
                                  return toQString(measuresCsv(withQuality(runs, cancel), '\t').rows());
                              });
                          }),
               copyCommand_};
    addObjectCopy("copy-object", tr("Copy C&ut-out"),
                  [](const Scene& scene, const Box& box, const std::stop_token& cancel) {
                      return toImage(scene, Viewport::of(box), cancel);
                  });
    addObjectCopy("copy-placed-object", tr("Copy Cut-out at &Full Size"),
                  [](const Scene& scene, const Box& /*box*/, const std::stop_token& cancel) {
                      return toImage(scene, Viewport::whole(*scene.photo), cancel);
                  });
    addObjectCopy("copy-matte", tr("Copy &Matte"),
                  [](const Scene& scene, const Box& /*box*/, const std::stop_token& cancel) {
                      return toAlphaImage(scene, Viewport::whole(*scene.photo), cancel);
                  });
    copyObjectAction()->setToolTip(tr("Copy the object with its soft edge, cropped (Ctrl+C)"));
    menu.addActions(objectCopies_ + copies_);
    refresh();
}

void ExportCommands::addObjectCopy(const QString& name, const QString& text,
                                   QImage (*draw)(const Scene&, const Box&, const std::stop_token&))
{
    objectCopies_.append(makeAction(this, name, Icon::No, text, {}, [this, draw] {
        exporter_.toClipboard([draw, runs = comparison()](const std::stop_token& cancel) {
            const auto [scene, box] = ExportJob{.comparison = runs, .cancel = cancel}.selectedObjects();
            return draw(scene, box, cancel);
        });
    }));
}

ExportJob ExportCommands::jobFor(const Export& what, const ExportChoices& choices) const
{
    ExportJob job{.comparison = comparison(), .view = view_->options, .options = choices.options};
    job.comparison.sourceFiles.push_back(document_.origin().file);
    if (what.plots != Export::Plots::None) {
        job.plots = what.plots == Export::Plots::All ? comparisonPlots(comparison(), choices.plots)
                                                     : std::vector{currentPlot(choices.plots)};
    }
    return job;
}

void ExportCommands::showDialog(const Export& first)
{
    auto* dialog = new ExportDialog(comparison(), std::bind_front(&ExportCommands::jobFor, this), first,
                                    choices_, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (const Export& what = dialog->chosen(); what.appliesTo(comparison())) {
            choices_ = dialog->choices();
            start(what, jobFor(what, choices_));
            choices_.plots.title = choices_.plots.title == ""
                                       ? choices_.plots.title
                                       : std::nullopt; // It would not suit the next plot.
        }
    });
    // A file that was still being read may take the place of what the dialog shows.
    connect(&document_, &Document::changed, dialog, &QDialog::reject);
    dialog->open();
}

void ExportCommands::start(const Export& what, const ExportJob& job)
{
    const auto write = [&what, job](const Path& target, const Job& writing) {
        ExportJob own = job;
        own.cancel = writing.cancel;
        own.onProgress = std::bind_front(&Job::report, writing);
        std::string notice;
        own.notify = [&](const std::string& text) { notice = text; };
        what.write(target, own);
        return notice;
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
        own->setVisible(what->needs == Export::Needs::AnyRun || !comparison().input ||
                        what->suits(comparison()));
        own->setEnabled(what->appliesTo(comparison()));
    }
    const bool finished = document_.runs().size() > 0 && comparison().isFinished();
    const bool ofObjects = comparison().isOfObjects();
    for (QAction* action : std::as_const(copies_)) {
        action->setVisible(comparison().hasCentres() || action == copies_.front());
        action->setEnabled(finished && (action != copyCommand_ || hasCommandLine(comparison())));
    }
    for (QAction* action : std::as_const(objectCopies_)) {
        action->setVisible(ofObjects);
        action->setEnabled(ofObjects && finished);
    }
    if (!copies_.isEmpty() && copyObjectAction()->shortcut().isEmpty() == ofObjects) {
        copyObjectAction()->setShortcut(ofObjects ? QKeySequence::Copy : QKeySequence());
        copies_.front()->setShortcut(ofObjects ? QKeySequence() : QKeySequence::Copy);
    }
}

Drawing ExportCommands::currentPlot(const PlotLayout& layout) const
{
    const Chart chart = plots_.currentChart();
    return ChartView::record(chart.title, chart, layout);
}

} // namespace swarmseg
