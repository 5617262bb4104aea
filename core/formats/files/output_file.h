#pragma once

#include "core/formats/files/file_names.h"

#include <functional>
#include <string_view>
#include <vector>

class QIODevice;

namespace swarmseg {

/// Writes a file whole or not at all; what was there stays until then. A pipe or a device is written to,
/// not replaced. A `Failure` that `write` throws gives the cause, and is passed on with the name of the file.
void writeFile(const Path& file, const std::function<void(QIODevice&)>& write);
/// Within `writeFile`.
void put(QIODevice& device, std::string_view bytes);
/// Makes `count` texts on all cores and puts them in their order, so that only a few are in memory at a time.
void putInOrder(QIODevice& device, std::size_t count, const std::function<std::string(std::size_t)>& textOf);
void writeText(const Path& file, std::string_view text);
/// For a journal. If it fails, the last line may be cut short.
void appendText(const Path& file, std::string_view text);

void createFolder(const Path& folder);

/// Throws a `Failure` if an output would replace an input or another output. Empty paths are skipped.
void checkOutputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// Absolute, with every link followed as far as it exists.
Path realPath(const Path& path);

} // namespace swarmseg
