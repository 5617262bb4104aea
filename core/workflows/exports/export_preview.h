#pragma once

#include "core/formats/classes/class_pictures.h"

#include <QImage>

namespace swarmseg {

/// A look at what an export will hold.
struct ExportPreview {
    std::vector<QImage> pictures = {};
    std::string table = {};   ///< As CSV.
    std::string summary = {}; ///< "600 × 400 pixels"
};

/// "600 × 400 pixels"
std::string pictureSizeText(const Box& picture);

// `box` is the room that there is for the pictures.

ExportPreview previewOfScene(const Scene& scene, QSize box, const std::stop_token& cancel);
/// A picture for each of the first few groups of classes.
ExportPreview previewOfClasses(ClassPicture kind, const Scene& scene,
                               const std::vector<std::vector<ClassId>>& groups, QSize box,
                               const std::stop_token& cancel);
ExportPreview previewOfImage(const QImage& image, QSize box);
ExportPreview previewOfPalette(const Legend& legend, QSize box);
/// Of its first lines.
ExportPreview previewOfTable(const std::string& csv);

} // namespace swarmseg
