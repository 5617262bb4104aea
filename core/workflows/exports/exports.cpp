#include "core/workflows/exports/exports.h"

#include "core/engine/base/text.h"
#include "core/engine/matting/matte.h"
#include "core/formats/classes/class_pictures.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/exports/count_exports.h"
#include "core/workflows/exports/export_preview.h"
#include "core/workflows/exports/figure.h"
#include "core/workflows/exports/object_exports.h"
#include "core/workflows/exports/search_exports.h"
#include "core/workflows/exports/shape_exports.h"
#include "core/workflows/project/table_input.h"
#include "core/workflows/watching/film.h"

#include <QSize>

namespace swarmseg {
namespace {

void exportPicture(const Path& file, const ExportJob& job)
{
    isShapesName(file) ? exportShapes(file, job)
                       : writePicture(file, job.comparison.finishedScene(job.view, job.cancel), job.cancel);
}

void writeClasses(const Path& file, ClassPicture kind, const ExportJob& job, const std::vector<ClassId>& ids)
{
    kind == ClassPicture::CutOut ? writePicture(file, job.cutOut(ids), job.cancel)
                                 : writeClassMask(file, job.flatScene(), ids, job.cancel);
}

template <ClassPicture Kind>
void exportSelection(const Path& file, const ExportJob& job)
{
    writeClasses(file, Kind, job, job.selected().legend.selected);
}

template <ClassPicture Kind>
void exportEachClass(const Path& folder, const ExportJob& job)
{
    const Legend& legend = job.selected().legend;
    const std::vector<Path> inputs = job.comparison.protectedFiles();
    if (Kind == ClassPicture::CutOut && job.comparison.isOfObjects()) { // Selected objects have a soft edge.
        writeClassPictures(folder, Kind, legend, inputs,
                           [&](const Path& file, ClassId id) { writeClasses(file, Kind, job, {id}); });
    } else {
        writeClassPictures(folder, Kind, legend, inputs, job.flatScene(), job.cancel);
    }
}

template <ClassPicture Kind>
ExportPreview previewSelection(const ExportJob& job, QSize box)
{
    return previewOfClasses(Kind, job.flatScene(), {job.selected().legend.selected}, box, job.cancel);
}

template <ClassPicture Kind>
ExportPreview previewEachClass(const ExportJob& job, QSize box)
{
    std::vector<std::vector<ClassId>> groups;
    for (const ShownClass& shown : job.selected().legend.counted()) {
        groups.push_back({shown.id});
    }
    return previewOfClasses(Kind, job.flatScene(), groups, box, job.cancel);
}

ExportPreview previewSheet(const ExportJob& job, QSize box)
{
    return previewOfImage(comparisonSheet(job.comparison, job.view, job.cancel), box);
}

std::string rowLabelsText(const ExportJob& job)
{
    return labelsCsv(job.comparison.input->asTable()->data().table(), job.selected().run->partition).file();
}

std::string classesText(const ExportJob& job)
{
    return classesCsv(job.comparison.measuredLegend(job.comparison.selected), job.comparison.scale,
                      job.comparison.provenance());
}

std::string runsText(const ExportJob& job)
{
    return measuresCsv(withQuality(job.comparison, job.cancel)).file();
}

std::string tracesText(const ExportJob& job)
{
    return tracesCsv(job.comparison).file();
}

std::vector<Export> runExports(const std::vector<std::string>& pictures)
{
    using enum Export::Needs;
    return {
        {.name = "picture",
         .title = "Picture as shown",
         .purpose = "The current view at full size, such as a poster, an overlay or outlines.",
         .shortcut = "Ctrl+E",
         .heading = "The result",
         .needs = AnyRun,
         .filters = pictures,
         .option = "-o,--output",
         .valueName = "IMAGE",
         .help = "The picture in its class colours: .png, .jpg, .tif or .webp; or as shapes, .svg or .pdf.",
         .checkName = [](const Path& file) { isShapesName(file) ? void() : checkPictureName(file); },
         .writeUnchecked = exportPicture,
         .preview =
             [](const ExportJob& job, QSize box) {
                 return previewOfScene(job.comparison.finishedScene(job.view, job.cancel), box, job.cancel);
             }},
        {.name = "labels",
         .title = "Labels",
         .purpose =
             "A picture in which each pixel's value is the number of its class, for other programs to read.",
         .shortcut = "Ctrl+Shift+E",
         .filters = {"PNG (*.png)", "TIFF (*.tif *.tiff)"},
         .option = "--labels",
         .valueName = "PNG|TIFF",
         .help = "A picture in which a pixel's index is its class. A TIFF keeps the calibration and the "
                 "georeference.",
         .checkName = checkLabelsName,
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 writeLabels(file, job.flatScene(), job.comparison.provenance(), job.cancel);
             },
         .preview = [](const ExportJob& job,
                       QSize box) { return previewOfScene(job.flatScene(), box, job.cancel); }},
        figureExport(),
        asTable<rowLabelsText>({.name = "row-labels",
                                .title = "Labels",
                                .purpose = "The class of each row.",
                                .shortcut = "Ctrl+Shift+E",
                                .needs = Table}),
    };
}

std::vector<Export> classExports()
{
    using enum Export::Needs;
    return {
        {.name = "cutout",
         .title = "Cut-out of the selection",
         .purpose = "The photo's own pixels in the selected classes, on a transparent backdrop.",
         .heading = "Classes",
         .needs = SelectedClassesOfCentres,
         .filters = {"PNG (*.png)"},
         .writeUnchecked = exportSelection<ClassPicture::CutOut>,
         .preview = previewSelection<ClassPicture::CutOut>},
        {.name = "cutouts",
         .title = "Cut-out of each class",
         .purpose = "A transparent picture for each class, to stack as layers.",
         .option = "--cutouts",
         .valueName = "DIR",
         .help = "A transparent cut-out for each class.",
         .writeUnchecked = exportEachClass<ClassPicture::CutOut>,
         .preview = previewEachClass<ClassPicture::CutOut>},
        {.name = "mask",
         .title = "Mask of the selection",
         .purpose = "White in the selected classes, and black elsewhere.",
         .needs = SelectedClasses,
         .filters = {"PNG (*.png)"},
         .writeUnchecked = exportSelection<ClassPicture::Mask>,
         .preview = previewSelection<ClassPicture::Mask>},
        {.name = "masks",
         .title = "Mask of each class",
         .purpose = "For each class a picture that is white in it, and black elsewhere.",
         .option = "--masks",
         .valueName = "DIR",
         .help = "A black and white mask for each class.",
         .writeUnchecked = exportEachClass<ClassPicture::Mask>,
         .preview = previewEachClass<ClassPicture::Mask>},
        asTable<classesText>(
            {.name = "classes",
             .title = "Table of classes",
             .purpose = "The size, share and colour of each class, and the place of each region.",
             .option = "--save-table",
             .valueName = "CSV",
             .help = "The area and colour of each class, and the place of each region."}),
        {.name = "palette",
         .title = "Palette",
         .purpose = "The colours of the classes, with their names.",
         .filters = {"GIMP (*.gpl)", "CSS (*.css)", "JSON (*.json)", "Swatches (*.png)"},
         .option = "--save-palette",
         .valueName = "FILE",
         .help = "The class colours: .gpl, .css, .json or .png.",
         .checkName = checkPaletteName,
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writePalette(file, job.selected().legend); },
         .preview = [](const ExportJob& job,
                       QSize box) { return previewOfPalette(job.selected().legend, box); }},
    };
}

std::vector<Export> comparisonExports(const std::vector<std::string>& pictures)
{
    using enum Export::Needs;
    return {
        {.name = "sheet",
         .title = "Comparison sheet",
         .purpose = "The original and every run on one labelled picture.",
         .heading = "Runs",
         .needs = RunWithCentres,
         .filters = pictures,
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 writeImage(file, comparisonSheet(job.comparison, job.view, job.cancel));
             },
         .preview = previewSheet},
        {.name = "plot",
         .title = "Plot",
         .purpose = "The plot that is chosen among those below the picture.",
         .needs = RunWithCentres,
         .plots = Export::Plots::Current,
         .filters = {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"},
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeDrawing(file, job.plots.front()); },
         .preview =
             [](const ExportJob& job, QSize box) {
                 const QImage plot = job.plots.front().toImage();
                 ExportPreview preview = previewOfImage(plot, box);
                 preview.summary = pictureSizeText({0, 0, plot.width(), plot.height()});
                 return preview;
             }},
        asTable<runsText>({.name = "table",
                           .title = "Table of runs",
                           .purpose = "The error, the distances and the time of each run.",
                           .needs = RunWithCentres}),
        asTable<tracesText>({.name = "traces",
                             .title = "Convergence traces",
                             .purpose = "The numbers behind each run's curve.",
                             .needs = RunWithCentres}),
        {.name = "all",
         .title = "Whole comparison",
         .purpose = "The sheet, each run's picture, the tables and every plot.",
         .needs = RunWithCentres,
         .plots = Export::Plots::All,
         .writeUnchecked =
             [](const Path& folder, const ExportJob& job) {
                 writeComparison(folder, withQuality(job.comparison, job.cancel), job.view, job.plots,
                                 job.cancel);
             },
         .preview = previewSheet},
    };
}

} // namespace

std::span<const Export> allExports()
{
    static const std::vector<Export> all = [] {
        const std::vector<std::string> pictures{"PNG (*.png)", "JPEG (*.jpg *.jpeg)", "TIFF (*.tif *.tiff)",
                                                "WebP (*.webp)"};
        std::vector<Export> joined;
        for (const auto& group : {countExports(), objectExports(), runExports(pictures), shapeExports(),
                                  classExports(), comparisonExports(pictures), searchExports()}) {
            joined.append_range(group);
        }
        return joined;
    }();
    return all;
}

const Export& exportNamed(std::string_view name)
{
    return *std::ranges::find(allExports(), name, &Export::name);
}

double ExportJob::valueOf(const Parameter& parameter) const
{
    return valueAmong(options, parameter);
}

Scene ExportJob::cutOut(const std::vector<ClassId>& ids) const
{
    const FoundObjects* objects = selected().run->objects();
    return {.photo = comparison.picture(),
            .classes = selected().classes,
            .view = View::OneClass,
            .selected = ids,
            .matte = objects != nullptr ? objects->matteOf(ids, cancel) : nullptr};
}

std::pair<Scene, Box> ExportJob::selectedObjects() const
{
    const Scene scene = cutOut(selected().legend.selected);
    if (scene.matte->box().width == 0) {
        throw Failure("Nothing is selected, so there is nothing to cut out.");
    }
    return {scene, scene.matte->box()};
}

bool Export::suits(const Comparison& comparison) const
{
    if (comparison.countsWhatStandsOut()) { // The classes do not show then.
        return needs == Needs::CountedObjects || name == "picture" || name == "figure";
    }
    switch (needs) {
    case Needs::AnyRun:
        return true;
    case Needs::RunWithCentres:
        return comparison.hasCentres();
    case Needs::Search:
        return hasSearches(comparison);
    case Needs::SelectedClassesOfCentres:
        return comparison.input->isPhoto() && !comparison.isOfObjects();
    case Needs::SelectedObjects:
        return comparison.isOfObjects();
    case Needs::CountedObjects:
        return comparison.countPlan.has_value();
    default:
        return comparison.input->isPhoto() == (needs != Needs::Table);
    }
}

bool Export::appliesTo(const Comparison& comparison) const
{
    // A preview must never be taken for a result.
    if (comparison.contenders.empty() || !comparison.isFinished()) {
        return false;
    }
    if (const Run& run = *comparison.contenders[comparison.selected].run;
        run.settings.isTaught() && run.partition.k() == 0 && needs != Needs::CountedObjects) {
        return false; // Nothing is taught yet.
    }
    if ((needs == Needs::SelectedClasses || needs == Needs::SelectedClassesOfCentres) &&
        comparison.contenders[comparison.selected].legend.selected.empty()) {
        return false;
    }
    return suits(comparison);
}

std::string Export::suffixFor(const ExportJob& job) const
{
    if (plots == Plots::Current) {
        return slugOf(job.plots.front().name);
    }
    const bool isOfAllRuns = needs == Needs::Search || needs == Needs::RunWithCentres;
    return job.comparison.contenders.size() > 1 && !isOfAllRuns ? slugOf(job.selected().title) + "-" + name
                                                                : name;
}

void Export::write(const Path& target, const ExportJob& job) const
{
    checkOutputs({target}, job.comparison.protectedFiles());
    writeUnchecked(target, job);
}

} // namespace swarmseg
