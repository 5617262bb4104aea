#pragma once

#include "core/engine/image/photo.h"

#include <filesystem>
#include <limits>

namespace swarmseg {

/// Gives the values of one row of a picture of labels. A palette index or a grey value is itself. Any other
/// colour has a value of its own, from `firstColorValue` on.
using ReadValues = std::function<void(int y, std::span<std::uint64_t> values)>;

constexpr std::uint64_t firstColorValue = std::uint64_t{1} << 63U;
constexpr std::uint64_t transparentValue = std::numeric_limits<std::uint64_t>::max();

/// Of a picture that is to lie over `photo`. Throws `Refusal` or `Failure`.
ReadValues labelValuesOf(const std::filesystem::path& file, const Photo& photo);

} // namespace swarmseg
