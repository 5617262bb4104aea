#pragma once

#include <filesystem>
#include <string>

namespace swarmseg {

/// As UTF-8, from whichever Unicode encoding its byte order mark names. Throws `Refusal`.
std::string readTextFile(const std::filesystem::path& file);

} // namespace swarmseg
