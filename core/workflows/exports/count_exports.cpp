#include "core/workflows/exports/count_exports.h"

#include "core/formats/images/pictures.h"
#include "core/formats/outlines/outline_set.h"
#include "core/workflows/exports/shape_exports.h"

namespace swarmseg {
namespace {

Provenance provenanceOfCount(const Comparison& comparison)
{
    return comparison.countsWhatStandsOut() ? Provenance() : comparison.provenance();
}

std::string countText(const Count& count)
{
    return std::to_string(count.objects->count()) + (count.objects->count() == 1 ? " object" : " objects");
}

void exportObjectTable(const Path& file, const ExportJob& job)
{
    tableOf(*job.comparison.count(job.cancel), job.comparison, job.comparison.input->file().filename())
        .write(file, job.cancel);
}

ExportPreview previewObjectTable(const ExportJob& job, QSize /*box*/)
{
    constexpr std::size_t enoughRows = 60;
    const auto count = job.comparison.count(job.cancel);
    const ObjectTable table = tableOf(*count, job.comparison, job.comparison.input->file().filename());
    ExportPreview preview = previewOfTable(table.header() + table.rows(0, enoughRows));
    preview.summary = countText(*count);
    return preview;
}

void exportObjectLabels(const Path& file, const ExportJob& job)
{
    writeLabels(file, *job.comparison.count(job.cancel)->objects, *job.comparison.picture(),
                provenanceOfCount(job.comparison), job.cancel);
}

void exportObjectOutlines(const Path& file, const ExportJob& job)
{
    const auto count = job.comparison.count(job.cancel);
    const MeasuredObjects& all = *count->objects->all;
    const auto at = [&](std::size_t index) {
        const std::uint32_t shape = count->objects->shapeOfNumber[index];
        return Outlined{index + 1,         std::to_string(index + 1),
                        count->task.name,  count->task.color,
                        all.shapes[shape], {std::from_range, all.values.row(shape)}};
    };
    const OutlineSet outlines{count->objects->count(),
                              at,
                              {std::from_range, all.columns | std::views::transform(&ObjectColumn::name)},
                              all.unit,
                              true,
                              provenanceOfCount(job.comparison)};
    job.notify(writeOutlines(file, outlines, job.comparison.picture()->facts(), job.cancel));
}

ExportPreview previewCounted(const ExportJob& job, QSize box)
{
    const auto count = job.comparison.count(job.cancel);
    return {{toThumbnail(Comparison::withObjects({job.comparison.picture()}, *count), box, job.cancel)},
            "",
            countText(*count)};
}

} // namespace

ObjectTable tableOf(const Count& count, const Comparison& comparison, const Path& photo)
{
    return {*count.objects, photo, count.task.name, provenanceOfCount(comparison)};
}

std::vector<Export> countExports()
{
    constexpr auto needs = Export::Needs::CountedObjects;
    return {
        {.name = "objects",
         .title = "Table of objects",
         .purpose = "A row for each object that counts, with its size, form, place and means.",
         .heading = "Counted objects",
         .needs = needs,
         .filters = {"CSV (*.csv)"},
         .option = "--save-table",
         .valueName = "CSV",
         .help = "A row for each object, with its size, form, place and means.",
         .writeUnchecked = exportObjectTable,
         .preview = previewObjectTable},
        {.name = "object-labels",
         .title = "Labels of the objects",
         .purpose =
             "A picture in which each pixel's value is the number of its object, for other programs to read.",
         .needs = needs,
         .filters = {"PNG (*.png)", "TIFF (*.tif *.tiff)"},
         .option = "--labels",
         .valueName = "PNG|TIFF",
         .help =
             "A picture in which a pixel's value is the number of its object. More than 65,535 need a TIFF.",
         .checkName = checkLabelsName,
         .writeUnchecked = exportObjectLabels,
         .preview = previewCounted},
        {.name = "object-outlines",
         .title = "Outlines of the objects",
         .purpose =
             "A polygon for each object: GeoJSON with its measures for QuPath or QGIS, or ROIs for Fiji.",
         .needs = needs,
         .filters = outlineFilters,
         .option = "--outlines",
         .valueName = "FILE",
         .help = "A polygon for each object: .geojson, or .zip for ImageJ's ROI Manager.",
         .checkName = checkOutlinesName,
         .writeUnchecked = exportObjectOutlines,
         .preview = previewCounted},
    };
}

} // namespace swarmseg
