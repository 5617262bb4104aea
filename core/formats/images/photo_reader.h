#pragma once

#include "core/engine/image/photo.h"

#include <filesystem>
#include <stop_token>

namespace swarmseg {

/// Keeps libvips from loading all its plug-ins at the start, which takes longer than segmenting a photo.
/// It changes the environment, so call it before there is a second thread.
void loadDecodersOnDemand();

/// How the names of photos usually end, in lower case.
std::span<const std::string_view> photoExtensions();

/// Whether it begins as a file that `readPhoto` takes, whatever its name.
bool isImageFile(const std::filesystem::path& file);

/// Reads the first picture of a file, whatever its name says it is. Throws a `Failure` that names the file
/// and the cause. `whiteLevel` is for 16-bit files; without it, their range is found out.
Photo readPhoto(const std::filesystem::path& file, const std::stop_token& cancel = {},
                std::optional<int> whiteLevel = {});

} // namespace swarmseg
