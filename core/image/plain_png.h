#pragma once

#include "core/image/photo.h"

#include <istream>
#include <stop_token>

namespace swarmseg {

/// The samples of the commonest kind of PNG: 8-bit RGB or RGBA, not interlaced. Nothing for any other kind,
/// and for a file with any fault. Its size must have been checked.
std::optional<Photo> readPlainPng(std::istream& file, const std::stop_token& cancel = {});

} // namespace swarmseg
