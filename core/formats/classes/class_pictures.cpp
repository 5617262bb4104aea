#include "core/formats/classes/class_pictures.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/outlines/separation.h"
#include "core/formats/files/result_folder.h"
#include "core/formats/images/pictures.h"
#include "core/formats/images/png_writer.h"

#include <QIODevice>
#include <QString>
#include <algorithm>
#include <tbb/parallel_for_each.h>

namespace swarmseg {

std::string slugOfClass(const ShownClass& shown)
{
    const std::string slug = slugOf(QString::fromStdString(shown.style.name).left(40).toStdString());
    return std::to_string(shown.id) + (slug.empty() ? "" : "-" + slug);
}

void writeClassPictures(const Path& folder, ClassPicture kind, const Legend& legend,
                        const std::vector<Path>& inputs,
                        const std::function<void(const Path& file, ClassId id)>& write)
{
    const std::vector<ShownClass> classes = legend.counted();
    const std::string suffix = std::array{"mask", "cutout", "ink"}[std::to_underlying(kind)];
    const auto nameOf = [&](const ShownClass& shown) { return slugOfClass(shown) + "-" + suffix + ".png"; };
    std::vector<Path> names(classes.size());
    std::ranges::transform(classes, names.begin(), nameOf);

    ResultFolder results(folder, suffix + "s", inputs);
    results.clearFor(names);
    tbb::parallel_for_each(classes, [&](const ShownClass& shown) {
        results.write(nameOf(shown), [&](const Path& file) { write(file, shown.id); });
    });
}

void writeClassPictures(const Path& folder, ClassPicture kind, const Legend& legend,
                        const std::vector<Path>& inputs, const Scene& scene, const std::stop_token& cancel)
{
    const ClassRuns runs(scene.classes.value_or(ClassMap()), cancel);
    writeClassPictures(folder, kind, legend, inputs, [&](const Path& file, ClassId id) {
        writeFile(file, [&](QIODevice& device) {
            kind == ClassPicture::CutOut ? writeCutOutPng(device, runs, id, *scene.photo, cancel)
                                         : writeMaskPng(device, runs, id, scene.photo->facts(), cancel);
        });
    });
}

void writeSeparation(const Path& file, const Scene& scene, ClassId ink, int overlap,
                     const std::stop_token& cancel)
{
    const ClassMap plate = separationOf(scene.classes.value_or(ClassMap()), ink, overlap);
    writeFile(file, [&](QIODevice& device) {
        writeClassPng(device, plate, false, scene.photo->facts(), {}, cancel);
    });
}

void writeClassMask(const Path& file, const Scene& scene, const std::vector<ClassId>& ids,
                    const std::stop_token& cancel)
{
    const ClassMap classes = scene.classes.value_or(ClassMap());
    if (lowerCaseExtension(file) != "png") {
        throw InvalidSetting("A mask is written as PNG, but " + inQuotes(file.string()) +
                             " does not end in .png.");
    }
    std::vector<ClassId> inside(classes.classCount() + 1);
    for (const ClassId id : ids) {
        inside[id] = 1;
    }
    const ClassRuns runs(classes.regrouped(inside, {Color()}), cancel);
    writeFile(file, [&](QIODevice& device) { writeMaskPng(device, runs, 1, scene.photo->facts(), cancel); });
}

} // namespace swarmseg
