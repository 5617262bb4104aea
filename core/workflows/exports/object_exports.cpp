#include "core/workflows/exports/object_exports.h"

#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"
#include "core/formats/images/png_writer.h"

#include <QSize>

namespace swarmseg {
namespace {

/// The box, shrunk if need be to fit the room.
Viewport fitted(const Box& box, QSize room)
{
    const double scale = std::min({1.0, 1.0 * room.width() / box.width, 1.0 * room.height() / box.height});
    return {1.0 * box.left, 1.0 * box.top, scale, std::max(1, static_cast<int>(box.width * scale)),
            std::max(1, static_cast<int>(box.height * scale))};
}

void exportCropped(const Path& file, const ExportJob& job)
{
    const auto [scene, box] = job.selectedObjects();
    writePicture(file, scene, box, job.cancel);
}

ExportPreview previewCropped(const ExportJob& job, QSize room)
{
    const auto [scene, box] = job.selectedObjects();
    return {{toImage(scene, fitted(box, room), job.cancel)}, "", pictureSizeText(box)};
}

void checkMatteName(const Path& file)
{
    if (lowerCaseExtension(file) != "png") {
        throw InvalidSetting("A matte is written as PNG, but " + inQuotes(file.string()) +
                             " does not end in .png.");
    }
}

void exportMatte(const Path& file, const ExportJob& job)
{
    checkMatteName(file);
    const Scene scene = job.selectedObjects().first;
    writeFile(file, [&](QIODevice& device) { writeAlphaPng(device, scene, job.cancel); });
}

ExportPreview previewMatte(const ExportJob& job, QSize room)
{
    const Scene scene = job.selectedObjects().first;
    return {{toAlphaImage(scene, fitted(scene.photo->frame(), room), job.cancel)},
            "",
            pictureSizeText(scene.photo->frame())};
}

} // namespace

std::vector<Export> objectExports()
{
    return {
        {.name = "object",
         .title = "Cut-out, cropped",
         .purpose = "The selected object with its soft edge, on a transparent backdrop that is no larger "
                    "than need be.",
         .heading = "The object",
         .needs = Export::Needs::SelectedObjects,
         .filters = {"PNG (*.png)", "WebP (*.webp)", "TIFF (*.tif *.tiff)"},
         .checkName = checkPictureName,
         .writeUnchecked = exportCropped,
         .preview = previewCropped},
        {.name = "placed-object",
         .title = "Cut-out at full size",
         .purpose = "The selected object with its soft edge, in its place on a transparent picture as large "
                    "as the photo.",
         .needs = Export::Needs::SelectedObjects,
         .filters = {"PNG (*.png)", "WebP (*.webp)", "TIFF (*.tif *.tiff)"},
         .checkName = checkPictureName,
         .writeUnchecked =
             [](const Path& file, const ExportJob& job) {
                 writePicture(file, job.selectedObjects().first, job.cancel);
             },
         .preview = [](const ExportJob& job,
                       QSize room) { return previewOfScene(job.selectedObjects().first, room, job.cancel); }},
        {.name = "matte",
         .title = "Matte",
         .purpose = "How much of each pixel the object covers, from black to white. A photo editor takes it "
                    "as a layer mask.",
         .needs = Export::Needs::SelectedObjects,
         .filters = {"PNG (*.png)"},
         .checkName = checkMatteName,
         .writeUnchecked = exportMatte,
         .preview = previewMatte},
    };
}

} // namespace swarmseg
