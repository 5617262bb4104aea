#pragma once

#include "core/engine/image/photo.h"

#include <QString>
#include <memory>

namespace swarmseg {

/// As a PNG in base64, for a picture that has no file of its own.
QString toEmbedded(const std::shared_ptr<const Photo>& photo);
/// Throws `Refusal`.
Photo fromEmbedded(const QString& text);

} // namespace swarmseg
