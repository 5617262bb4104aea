#include "core/workflows/exports/export_preview.h"

#include "core/formats/images/pictures.h"

#include <QPainter>

namespace swarmseg {

std::string pictureSizeText(const Box& picture)
{
    return std::to_string(picture.width) + " × " + std::to_string(picture.height) + " pixels";
}

ExportPreview previewOfScene(const Scene& scene, QSize box, const std::stop_token& cancel)
{
    return {{toThumbnail(scene, box, cancel)}, "", pictureSizeText(scene.photo->frame())};
}

ExportPreview previewOfClasses(ClassPicture kind, const Scene& scene,
                               const std::vector<std::vector<ClassId>>& groups, QSize box,
                               const std::stop_token& cancel)
{
    constexpr std::size_t maxPictures = 12;
    const ClassMap classes = scene.classes.value_or(ClassMap());
    ExportPreview preview{.summary = pictureSizeText(scene.photo->frame())};
    if (groups.size() > 1) {
        preview.summary = std::to_string(groups.size()) + " files of " + preview.summary;
    }

    for (const std::vector<ClassId>& ids : std::span(groups).first(std::min(groups.size(), maxPictures))) {
        std::vector<Color> blackAndWhite(classes.classCount());
        for (const ClassId id : ids) {
            blackAndWhite[id - 1] = {255, 255, 255};
        }
        const Scene one = kind == ClassPicture::CutOut ? Scene{.photo = scene.photo,
                                                               .classes = scene.classes,
                                                               .view = View::OneClass,
                                                               .selected = ids}
                                                       : Scene{scene.photo, classes.recolored(blackAndWhite)};
        QImage picture = toThumbnail(one, groups.size() > 1 ? box / 2 : box, cancel);
        if (kind == ClassPicture::Mask) { // What is left out is black in a mask.
            QPainter painter(&picture);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
            painter.fillRect(picture.rect(), Qt::black);
        }
        preview.pictures.push_back(picture);
    }
    return preview;
}

ExportPreview previewOfImage(const QImage& image, QSize box)
{
    return {{image.scaled(box.boundedTo(image.size()), Qt::KeepAspectRatio, Qt::SmoothTransformation)}};
}

ExportPreview previewOfPalette(const Legend& legend, QSize box)
{
    constexpr std::size_t maxSwatches = 64;
    const std::vector<ShownClass> classes = legend.counted();
    ExportPreview preview{.summary = std::to_string(classes.size()) +
                                     (classes.size() == 1 ? " colour" : " colours")};
    for (const ShownClass& shown : std::span(classes).first(std::min(classes.size(), maxSwatches))) {
        preview.pictures.emplace_back(box / 4, QImage::Format_RGB32)
            .fill(qRgb(shown.color[0], shown.color[1], shown.color[2]));
    }
    return preview;
}

ExportPreview previewOfTable(const std::string& csv)
{
    constexpr std::size_t maxLength = 6000;
    return {.table = csv.size() > maxLength ? csv.substr(0, csv.rfind('\n', maxLength)) + "\n…" : csv};
}

} // namespace swarmseg
