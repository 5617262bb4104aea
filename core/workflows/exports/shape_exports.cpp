#include "core/workflows/exports/shape_exports.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/engine/outlines/separation.h"
#include "core/formats/images/pictures.h"
#include "core/formats/outlines/outline_set.h"
#include "core/formats/outlines/outline_sheet.h"
#include "core/formats/outlines/poster.h"

namespace swarmseg {
namespace {

const auto simplifying =
    Parameter::real(
        "simplify", "Simplify", 0.8, 0, 20,
        "How far a curve may stray from the border of the pixels. With 0, it follows their sides exactly.")
        .measuredIn("px");
const auto inkOverlap = Parameter::integer("overlap", "Overlap", 0, 0, 100,
                                           "How far each ink spreads under the darker ones, in pixels.")
                            .measuredIn("px");

/// Of the selected run, whatever is selected in it.
std::pair<Legend, ClassMap> wholeClassesOf(const ExportJob& job)
{
    const Legend legend = job.comparison.legendWithoutSelection(job.comparison.selected);
    return {legend, legend.labelsOf(job.selected().run->partition)};
}

void checkShapesName(const Path& file)
{
    if (!isShapesName(file)) {
        throw InvalidSetting("Shapes are written as SVG or PDF, but " + inQuotes(file.string()) +
                             " does not end in .svg or .pdf.");
    }
}

void exportClassOutlines(const Path& file, const ExportJob& job)
{
    const auto [legend, classes] = wholeClassesOf(job);
    const TraceableLabels traceable(classes, TraceableLabels::Purpose::Measuring, job.cancel);
    const auto runs = runsOfClasses(traceable.classes());
    std::vector<ShownClass> shown = legend.counted();
    std::erase_if(shown, [&](const ShownClass& each) { return runs[each.id].empty(); });
    const Scale scale = job.comparison.scale.value_or(Scale{1, "px"});
    const auto at = [&, total = static_cast<double>(legend.countedSize())](std::size_t index) {
        const ShownClass& own = shown[index];
        const std::int64_t pixels = areaOf(runs[own.id]);
        return Outlined{
            own.id,
            own.name(),
            own.name(),
            own.color,
            runs[own.id],
            {static_cast<double>(pixels), scale.areaOf(pixels), 100 * static_cast<double>(pixels) / total}};
    };
    const OutlineSet outlines{shown.size(), at,    {"pixels", "area", "percent"},
                              scale.unit,   false, job.comparison.provenance()};
    job.notify(joinSentences(
        {writeOutlines(file, outlines, job.comparison.picture()->facts(), job.cancel), traceable.notice}));
}

void exportSeparations(const Path& folder, const ExportJob& job)
{
    const auto [legend, classes] = wholeClassesOf(job);
    const Scene scene{job.comparison.picture(), classes};
    writeClassPictures(folder, ClassPicture::Separation, legend, job.comparison.protectedFiles(),
                       [&](const Path& file, ClassId id) {
                           writeSeparation(file, scene, id, static_cast<int>(job.valueOf(inkOverlap)),
                                           job.cancel);
                       });
}

ExportPreview previewSeparations(const ExportJob& job, QSize box)
{
    const auto groups = job.selected().legend.counted() |
                        std::views::transform([](const ShownClass& shown) { return std::vector{shown.id}; });
    ExportPreview preview =
        previewOfClasses(ClassPicture::Mask, job.flatScene(), {std::from_range, groups}, box, job.cancel);
    for (QImage& picture : preview.pictures) {
        picture.invertPixels();
    }
    return preview;
}

Drawing outlineSheetFor(const ExportJob& job)
{
    const auto [legend, classes] = wholeClassesOf(job);
    return outlineSheetOf(classes, legend, job.valueOf(simplifying), job.cancel);
}

ExportPreview previewShapes(const ExportJob& job, QSize box)
{
    ExportPreview preview = previewOfScene(job.flatScene(), box, job.cancel);
    if (const Photo& photo = *job.comparison.picture(); const auto& dpi = photo.facts().dpi) {
        preview.summary = rounded(millimetresInInch * photo.width() / dpi->across, 3) + " × " +
                          rounded(millimetresInInch * photo.height() / dpi->down, 3) + " mm";
    }
    return preview;
}

} // namespace

bool isShapesName(const Path& file)
{
    return lowerCaseExtension(file) == "svg" || lowerCaseExtension(file) == "pdf";
}

void exportShapes(const Path& file, const ExportJob& job)
{
    checkShapesName(file);
    const auto [legend, classes] = wholeClassesOf(job);
    const TraceableLabels traceable(classes, TraceableLabels::Purpose::Drawing, job.cancel);
    Poster poster{classes.width(),
                  classes.height(),
                  job.comparison.picture()->facts().dpi,
                  legend.counted(),
                  curvesOf(traceable, job.valueOf(simplifying), job.cancel),
                  job.comparison.provenance()};
    std::erase_if(poster.layers, [&](const ShownClass& layer) { return poster.curves[layer.id].empty(); });
    writeFile(file, [&](QIODevice& device) {
        lowerCaseExtension(file) == "svg" ? writeSvg(device, poster) : writePdf(device, poster);
    });
    job.notify(traceable.notice);
}

std::vector<Export> shapeExports()
{
    return {
        {.name = "shapes",
         .title = "Smooth shapes",
         .purpose = "A layer of curves for each class, at the photo's print size, for Inkscape or a printer. "
                    "The clean-up under More decides how fine they are.",
         .heading = "Shapes and print",
         .filters = {"SVG (*.svg)", "PDF (*.pdf)"},
         .parameters = {simplifying},
         .checkName = checkShapesName,
         .writeUnchecked = exportShapes,
         .preview = previewShapes},
        {.name = "outlines",
         .title = "Outlines of the classes",
         .purpose = "Polygons that follow the pixels exactly, with names, colours and areas: GeoJSON for "
                    "QuPath or QGIS, or ROIs for Fiji.",
         .filters = outlineFilters,
         .option = "--outlines",
         .valueName = "FILE",
         .help = "The exact polygons of each class: .geojson, or .zip for ImageJ's ROI Manager.",
         .checkName = checkOutlinesName,
         .writeUnchecked = exportClassOutlines,
         .preview =
             [](const ExportJob& job, QSize box) {
                 return previewOfScene(job.comparison.scene(job.comparison.selected, {View::Outlines}), box,
                                       job.cancel);
             }},
        {.name = "separations",
         .title = "Separations",
         .purpose = "For each class a picture that is black where its ink prints. An overlap keeps paper "
                    "from showing between the inks.",
         .option = "--separations",
         .valueName = "DIR",
         .help = "For each class a picture that is black where its ink prints.",
         .parameters = {inkOverlap},
         .writeUnchecked = exportSeparations,
         .preview = previewSeparations},
        {.name = "outline-sheet",
         .title = "Outline sheet",
         .purpose = "To paint by numbers: the borders, the class's number in each area, and a key. Areas "
                    "that are too small for a number join a neighbour.",
         .filters = {"PDF (*.pdf)", "SVG (*.svg)", "PNG (*.png)"},
         .option = "--outline-sheet",
         .valueName = "FILE",
         .help = "The borders, a number in each area, and a key: .pdf, .svg or .png.",
         .parameters = {simplifying},
         .drawsText = true,
         .checkName = checkDrawingName,
         .writeUnchecked = [](const Path& file,
                              const ExportJob& job) { writeDrawing(file, outlineSheetFor(job)); },
         .preview = [](const ExportJob& job,
                       QSize box) { return previewOfImage(outlineSheetFor(job).toImage(), box); }},
    };
}

} // namespace swarmseg
