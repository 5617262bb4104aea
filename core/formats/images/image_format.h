#pragma once

#include "core/formats/files/open_file.h"

#include <span>
#include <string>
#include <string_view>

namespace swarmseg {

/// Before any use of libvips. Calling it again does nothing.
void startVips();

/// How the names of photos usually end, in lower case.
std::span<const std::string_view> photoExtensions();

/// The libvips loader for a file, by its content. Throws `Refusal`, also for camera raw.
std::string loaderOf(const OpenFile& file, const Path& name);

/// Whether it begins as a file that can be read, whatever its name.
bool isImageFile(const Path& file);

/// For `OpenFile`: a pipe with a photo's name must not hang a batch.
inline constexpr int withoutWaiting = O_RDONLY | O_NONBLOCK;

} // namespace swarmseg
