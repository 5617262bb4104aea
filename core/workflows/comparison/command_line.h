#pragma once

#include "core/workflows/comparison/comparison.h"

#include <string>

namespace swarmseg {

/// Whether options alone can say what the selected run shows. Edited classes, areas and fixed centres need a
/// project.
bool hasCommandLine(const Comparison& comparison);

/// The command that repeats the selected run, or the whole race if the project compares algorithms.
std::string commandLineFor(const Project& project, const Comparison& comparison);

} // namespace swarmseg
