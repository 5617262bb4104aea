#pragma once

#include "core/engine/render/scene.h"
#include "core/formats/files/output_file.h"
#include "core/formats/files/provenance.h"

#include <QImage>
#include <optional>
#include <stop_token>

namespace swarmseg {

QImage toImage(const Scene& scene, const Viewport& viewport, const std::stop_token& cancel = {});

/// The scene's alpha as grey.
QImage toAlphaImage(const Scene& scene, const Viewport& viewport, const std::stop_token& cancel = {});
/// The whole scene, shrunk if need be to fit `box`.
QImage toThumbnail(const Scene& scene, QSize box, const std::stop_token& cancel = {});

/// For pictures that arrive without a file. Throws a `Failure` beyond the size limit.
Photo toPhoto(const QImage& image);

/// Both throw `InvalidSetting` unless the name ends as a format that the writer below can write.
void checkPictureName(const Path& file);
void checkLabelsName(const Path& file);

/// At full size, as PNG, JPEG, TIFF or WebP by the name's ending. JPEG has no alpha, and gets white there.
void writePicture(const Path& file, const Scene& scene, const std::stop_token& cancel = {});
/// Likewise, but only that box of it, and in full colour.
void writePicture(const Path& file, const Scene& scene, const Box& box, const std::stop_token& cancel = {});
void writeImage(const Path& file, QImage image, const std::optional<PixelDensity>& dpi = std::nullopt);

/// A PNG or a TIFF whose values are the classes.
void writeLabels(const Path& file, const Scene& scene, const Provenance& provenance = {},
                 const std::stop_token& cancel = {});
/// Likewise with the number of each object.
void writeLabels(const Path& file, const CountedObjects& objects, const Photo& photo,
                 const Provenance& provenance, const std::stop_token& cancel = {});

} // namespace swarmseg
