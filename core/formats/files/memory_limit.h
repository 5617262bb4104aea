#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace swarmseg {

/// The bytes that the control groups of this process, such as a container's, have left for it. None if they
/// set no limit. `root` is the folder that holds proc and sys.
std::optional<std::uint64_t> roomInControlGroups(const std::filesystem::path& root = "/");

/// Linux grants more memory than the machine or a container has, and kills the process that then uses it.
/// This makes such a request fail instead, so that the work is refused with a message. Call it first.
void limitMemoryToWhatThereIs();

} // namespace swarmseg
