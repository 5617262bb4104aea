#pragma once

#include "core/segmentation/settings.h"

namespace swarmseg {

/// "C-Bat", or "K-means restarts".
std::string titleOf(const Settings& settings);

/// A different title for each: its algorithm, and those settings in which the runs differ.
std::vector<std::string> titlesOf(std::span<const Settings> runs);

/// An algorithm has one colour everywhere.
Color colorOf(const Settings& settings);

/// A title as part of a file name.
std::string slugOf(std::string_view title);

/// The options that give these settings on the command line, defaults left out. Several may differ in
/// their algorithm and its parameters only.
std::vector<std::string> optionsOf(std::span<const Settings> all);

/// `words` as one line for a POSIX shell.
std::string shellLine(const std::vector<std::string>& words);

} // namespace swarmseg
