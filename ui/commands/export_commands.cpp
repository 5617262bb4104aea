#include "ui/commands/export_commands.h"

#include "core/comparison/naming.h"
#include "core/io/class_files.h"
#include "core/io/comparison_files.h"
#include "core/io/pictures.h"
#include "core/segmentation/table_data.h"
#include "ui/panels/plot_panel.h"
#include "ui/plots/chart_view.h"
#include "ui/plots/comparison_plots.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace swarmseg {

ExportCommands::ExportCommands(const Document& document, const ViewState& view, const PlotPanel& plots,
                               Exporter& exporter, QObject* parent)
    : QObject(parent), document_(document), view_(view), plots_(plots), exporter_(exporter)
{
    connect(&document_.runs(), &RunList::changed, this, &ExportCommands::refresh);
    connect(&view_, &ViewState::changed, this, &ExportCommands::refresh);
}

void ExportCommands::addExportsTo(QMenu& menu)
{
    const auto runName = [this] { return slugOf(document_.runs().selected()->title); };
    add(menu, "export-picture", tr("&Picture as Shown, Full Size…"), tr("Ctrl+E"), [=, this] {
        toFile(
            tr("Export the picture"), runName(), Exporter::pictureFilters(),
            [shown = scene()](const Path& file, const auto& cancel) { writePicture(file, shown, cancel); });
    });
    add(menu, "export-labels", tr("&Labels…"), tr("Ctrl+Shift+E"), [=, this] {
        if (!document_.data()->isPhoto()) {
            toFile(tr("Export the labels"), runName() + "-labels", Exporter::csvFilters(),
                   [run = document_.runs().selected()->run](const Path& file, const auto&) {
                       writeText(file, labelsCsv(run->segmentation).file());
                   });
            return;
        }
        toFile(
            tr("Export the labels"), runName() + "-labels", {"PNG (*.png)"},
            [flat = flatScene()](const Path& file, const auto& cancel) { writeLabels(file, flat, cancel); });
    });
    menu.addSeparator();
    addClassExportsTo(menu);
    menu.addSeparator();
    add(menu, "export-sheet", tr("Comparison &Sheet…"), {}, [this] {
        toFile(tr("Export the sheet"), "sheet", Exporter::pictureFilters(),
               [runs = comparison(), options = view_->options](const Path& file, const auto& cancel) {
                   writeImage(file, comparisonSheet(runs, options, cancel));
               });
    });
    add(menu, "export-plot", tr("Pl&ot…"), {}, [this] {
        toFile(tr("Export the plot"), slugOf(plots_.currentChart().title), Exporter::plotFilters(),
               [plot = currentPlot()](const Path& file, const auto&) { writeDrawing(file, plot); });
    });
    add(menu, "export-table", tr("&Table of Runs…"), {}, [this] {
        toFile(tr("Export the table"), "table", Exporter::csvFilters(),
               [text = measuresCsv(comparison()).file()](const Path& file, const auto&) {
                   writeText(file, text);
               });
    });
    add(menu, "export-traces", tr("Convergence T&races…"), {}, [this] {
        toFile(tr("Export the traces"), "traces", Exporter::csvFilters(),
               [text = tracesCsv(comparison()).file()](const Path& file, const auto&) {
                   writeText(file, text);
               });
    });
    add(menu, "export-all", tr("&Whole Comparison to a Folder…"), {}, [this] { exportEverything(); });
}

void ExportCommands::addClassExportsTo(QMenu& menu)
{
    const auto addPictures = [&](ClassPicture kind, const QString& name, const QString& ofChosen,
                                 const QString& ofEach) {
        needingChoice_ << add(menu, "export-chosen-" + name, ofChosen, {}, [=, this] {
            toFile(tr("Export the selection"), name.toStdString(), {"PNG (*.png)"},
                   [kind, flat = flatScene(), ids = chosen()](const Path& file, const auto& cancel) {
                       writeClassPicture(file, kind, flat, ids, cancel);
                   });
        });
        needingPhoto_ << add(menu, "export-" + name + "s", ofEach, {}, [this, kind] {
            exporter_.toFolder(tr("Export a picture for each class into"),
                               [kind, flat = flatScene(), classes = legend(),
                                inputs = comparison().inputs()](const Path& folder, const auto& cancel) {
                                   writeClassPictures(folder, kind, flat, classes, inputs, cancel);
                               });
        });
    };
    addPictures(ClassPicture::CutOut, "cutout", tr("Selection as a C&ut-out…"),
                tr("A &Cut-out for Each Class…"));
    addPictures(ClassPicture::Mask, "mask", tr("Selection as a Mas&k…"), tr("A &Mask for Each Class…"));
    needingPhoto_ << add(menu, "export-classes", tr("Table of Classes or Re&gions…"), {}, [this] {
        toFile(tr("Export the table"), legend().ofRegions ? "regions" : "classes", Exporter::csvFilters(),
               [text = classesCsv(legend(), comparison().scale)](const Path& file, const auto&) {
                   writeText(file, text);
               });
    });
    needingPhoto_ << add(menu, "export-palette", tr("P&alette…"), {}, [this] {
        toFile(tr("Export the palette"), "palette",
               {"GIMP (*.gpl)", "CSS (*.css)", "JSON (*.json)", tr("Swatches (*.png)")},
               [classes = legend()](const Path& file, const auto&) { writePalette(file, classes); });
    });
}

void ExportCommands::addCopiesTo(QMenu& menu)
{
    add(menu, "copy-picture", tr("&Copy Picture"), QKeySequence::Copy, [this] {
        exporter_.toClipboard([shown = scene()](const auto& cancel) {
            return toImage(shown, Viewport::whole(*shown.photo), cancel);
        });
    });
    add(menu, "copy-sheet", tr("Copy Comparison &Sheet"), {}, [this] {
        exporter_.toClipboard([runs = comparison(), options = view_->options](const auto& cancel) {
            return comparisonSheet(runs, options, cancel);
        });
    });
    add(menu, "copy-plot", tr("Copy Pl&ot"), {},
        [this] { exporter_.toClipboard([plot = currentPlot()](const auto&) { return plot.toImage(); }); });
    add(menu, "copy-table", tr("Copy &Table of Runs"), {},
        [this] { exporter_.toClipboard(toQString(measuresCsv(comparison(), '\t').rows())); });
    add(menu, "copy-command", tr("Copy as Command &Line"), tr("Ctrl+Shift+C"),
        [this] { exporter_.toClipboard(commandLine()); });
}

QAction* ExportCommands::add(QMenu& menu, const QString& name, const QString& text, const QKeySequence& key,
                             std::function<void()> command)
{
    menu.addAction(makeAction(this, name, Icon::No, text, key, std::move(command)));
    menu.actions().constLast()->setEnabled(false);
    return menu.actions().constLast();
}

void ExportCommands::toFile(const QString& title, const std::string& suffix, const QStringList& filters,
                            const Exporter::Write& write)
{
    const Path& input = document_.data()->file();
    exporter_.toFile(title, (input.empty() ? "picture" : input.stem().string()) + "-" + suffix, filters,
                     [write, inputs = comparison().inputs()](const Path& file, const auto& cancel) {
                         checkOutputs({file}, inputs);
                         write(file, cancel);
                     });
}

void ExportCommands::exportEverything()
{
    exporter_.toFolder(tr("Export the comparison into"),
                       [runs = comparison(), options = view_->options,
                        plots = comparisonPlots(comparison())](const Path& folder, const auto& cancel) {
                           writeComparison(folder, runs, options, plots, cancel);
                       });
}

void ExportCommands::refresh()
{
    // A preview must never be taken for a result.
    const bool finished = document_.runs().size() > 0 && comparison().isFinished();
    const bool isPhoto = finished && document_.data()->isPhoto();
    for (QAction* action : findChildren<QAction*>()) {
        if (needingChoice_.contains(action)) {
            action->setEnabled(isPhoto && !chosen().empty());
        } else {
            action->setEnabled(needingPhoto_.contains(action) ? isPhoto : finished);
        }
    }
    // What only a recipe or a mask file can say has no command line of its own.
    findChild<QAction*>("copy-command")
        ->setEnabled(finished && comparison().edits.empty() &&
                     !document_.runs().selected()->settings.frozen &&
                     !document_.data()->picture()->isMasked());
}

Drawing ExportCommands::currentPlot() const
{
    return ChartView::record(plots_.currentChart().title, plots_.currentChart());
}

QString ExportCommands::commandLine() const
{
    const Path& file = document_.data()->file();
    const std::string input = file.empty() ? "PHOTO" : std::filesystem::absolute(file).string();
    std::vector<std::string> words{"swarmseg-cli", document_.data()->isPhoto() ? "segment" : "table", input};
    std::vector<Settings> settings{document_.runs().selected()->run->repeatableSettings()};
    std::vector<Settings> entrants = document_.entrantSettings();
    std::erase_if(entrants, [&](const Settings& entrant) {
        return std::ranges::none_of(comparison().contenders, [&](const Contender& each) {
            return each.settings.algorithm == entrant.algorithm;
        });
    });
    if (document_.comparing() && !entrants.empty()) {
        words = {"swarmseg-cli", "compare", input, "-o", "comparison"};
        settings = entrants;
    }
    if (const TableData* table = document_.data()->asTable()) {
        words.insert(words.end(), {"--class-column", table->truth() ? table->table().classColumn
                                                                    : TableOptions::noClassColumn});
        words.insert(words.end(), table->options().standardize ? 1 : 0, "--standardize");
    }
    std::ranges::copy(optionsOf(settings), std::back_inserter(words));
    for (const Path& truth : comparison().truthFiles) {
        words.insert(words.end(), {"--truth", truth.string()});
    }
    return toQString(shellLine(words));
}

} // namespace swarmseg
