#include "core/workflows/exports/exports.h"

#include "core/engine/base/text.h"
#include "core/formats/classes/class_pictures.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/project/table_input.h"

namespace swarmseg {
namespace {

void exportPicture(const Path& file, const ExportJob& job)
{
    writePicture(file, job.comparison.scene(job.comparison.selected, job.view), job.cancel);
}

template <ClassPicture Kind>
void exportSelection(const Path& file, const ExportJob& job)
{
    writeClassPicture(file, Kind, job.flatScene(), job.selected().legend.selected, job.cancel);
}

template <ClassPicture Kind>
void exportEachClass(const Path& folder, const ExportJob& job)
{
    writeClassPictures(folder, Kind, job.flatScene(), job.selected().legend, job.comparison.protectedFiles,
                       job.cancel);
}

std::vector<Export> runExports(const std::vector<std::string>& pictures)
{
    using enum Export::Needs;
    return {
        {.name = "picture",
         .menuText = "&Picture as Shown, Full Size…",
         .shortcut = "Ctrl+E",
         .needs = AnyRun,
         .filters = pictures,
         .option = "-o,--output",
         .valueName = "IMAGE",
         .help = "The picture in its class colours: .png, .jpg, .tif or .webp.",
         .checkName = checkPictureName,
         .writeUnchecked = exportPicture},
        {.name = "labels",
         .menuText = "&Labels…",
         .shortcut = "Ctrl+Shift+E",
         .filters = {"PNG (*.png)", "TIFF (*.tif *.tiff)"},
         .option = "--labels",
         .valueName = "PNG|TIFF",
         .help = "A picture in which a pixel's index is its class. A TIFF keeps the calibration and the "
                 "georeference.",
         .checkName = checkLabelsName,
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeLabels(file, job.flatScene(), job.cancel); }},
        {.name = "row-labels",
         .menuText = "&Labels…",
         .shortcut = "Ctrl+Shift+E",
         .needs = Table,
         .filters = {"CSV (*.csv)"},
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 const auto& table = job.comparison.input->asTable()->data().table();
                 writeText(file, labelsCsv(table, job.selected().run->partition).file());
             }},
    };
}

std::vector<Export> classExports()
{
    using enum Export::Needs;
    return {
        {.name = "cutout",
         .menuText = "Selection as a C&ut-out…",
         .startsGroup = true,
         .needs = SelectedClasses,
         .filters = {"PNG (*.png)"},
         .writeUnchecked = exportSelection<ClassPicture::CutOut>},
        {.name = "cutouts",
         .menuText = "A &Cut-out for Each Class…",
         .option = "--cutouts",
         .valueName = "DIR",
         .help = "A transparent cut-out for each class.",
         .writeUnchecked = exportEachClass<ClassPicture::CutOut>},
        {.name = "mask",
         .menuText = "Selection as a Mas&k…",
         .needs = SelectedClasses,
         .filters = {"PNG (*.png)"},
         .writeUnchecked = exportSelection<ClassPicture::Mask>},
        {.name = "masks",
         .menuText = "A &Mask for Each Class…",
         .option = "--masks",
         .valueName = "DIR",
         .help = "A black and white mask for each class.",
         .writeUnchecked = exportEachClass<ClassPicture::Mask>},
        {.name = "classes",
         .menuText = "Table of Classes or Re&gions…",
         .filters = {"CSV (*.csv)"},
         .option = "--save-table",
         .valueName = "CSV",
         .help = "The area and colour of each class, and the place of each region.",
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 writeText(file, classesCsv(job.comparison.measuredLegend(job.comparison.selected),
                                            job.comparison.scale));
             }},
        {.name = "palette",
         .menuText = "P&alette…",
         .filters = {"GIMP (*.gpl)", "CSS (*.css)", "JSON (*.json)", "Swatches (*.png)"},
         .option = "--save-palette",
         .valueName = "FILE",
         .help = "The class colours: .gpl, .css, .json or .png.",
         .checkName = checkPaletteName,
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writePalette(file, job.selected().legend); }},
    };
}

std::vector<Export> comparisonExports(const std::vector<std::string>& pictures)
{
    using enum Export::Needs;
    return {
        {.name = "sheet",
         .menuText = "Comparison &Sheet…",
         .startsGroup = true,
         .needs = AnyRun,
         .filters = pictures,
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 writeImage(file, comparisonSheet(job.comparison, job.view, job.cancel));
             }},
        {.name = "plot",
         .menuText = "Pl&ot…",
         .needs = AnyRun,
         .plots = Export::Plots::Current,
         .filters = {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"},
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeDrawing(file, job.plots.front()); }},
        {.name = "table",
         .menuText = "&Table of Runs…",
         .needs = AnyRun,
         .filters = {"CSV (*.csv)"},
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeText(file, measuresCsv(job.comparison).file()); }},
        {.name = "traces",
         .menuText = "Convergence T&races…",
         .needs = AnyRun,
         .filters = {"CSV (*.csv)"},
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeText(file, tracesCsv(job.comparison).file()); }},
        {.name = "all",
         .menuText = "&Whole Comparison to a Folder…",
         .needs = AnyRun,
         .plots = Export::Plots::All,
         .writeUnchecked =
             [](const Path& folder, const ExportJob& job) {
                 writeComparison(folder, job.comparison, job.view, job.plots, job.cancel);
             }},
    };
}

} // namespace

std::span<const Export> allExports()
{
    static const std::vector<Export> all = [] {
        const std::vector<std::string> pictures{"PNG (*.png)", "JPEG (*.jpg *.jpeg)", "TIFF (*.tif *.tiff)",
                                                "WebP (*.webp)"};
        std::vector<Export> joined;
        for (const auto& group : {runExports(pictures), classExports(), comparisonExports(pictures)}) {
            joined.insert(joined.end(), group.begin(), group.end());
        }
        return joined;
    }();
    return all;
}

bool Export::appliesTo(const Comparison& comparison) const
{
    // A preview must never be taken for a result.
    if (comparison.contenders.empty() || !comparison.isFinished()) {
        return false;
    }
    if (needs == Needs::SelectedClasses &&
        comparison.contenders[comparison.selected].legend.selected.empty()) {
        return false;
    }
    return needs == Needs::AnyRun || comparison.input->isPhoto() == (needs != Needs::Table);
}

std::string Export::suffixFor(const ExportJob& job) const
{
    if (plots == Plots::Current) {
        return slugOf(job.plots.front().name);
    }
    return job.comparison.contenders.size() > 1 ? slugOf(job.selected().title) + "-" + name : name;
}

void Export::write(const Path& target, const ExportJob& job) const
{
    checkOutputs({target}, job.comparison.protectedFiles);
    writeUnchecked(target, job);
}

} // namespace swarmseg
