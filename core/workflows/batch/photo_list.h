#pragma once

#include <filesystem>
#include <vector>

namespace swarmseg {

/// The files named, and the photos in and below the folders named; each once, as it was spelled. Hidden files
/// are skipped, and so is what a batch has written, or will write into `output`.
std::vector<std::filesystem::path> listPhotos(const std::vector<std::filesystem::path>& inputs,
                                              const std::filesystem::path& output = {});

/// For each photo a different name: its path below the folder that holds them all, with ".png" added.
std::vector<std::filesystem::path> labelNames(const std::vector<std::filesystem::path>& photos);

} // namespace swarmseg
