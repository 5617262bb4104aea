#pragma once

#include "core/engine/methods/settings.h"

#include <span>
#include <string>
#include <vector>

namespace swarmseg {

/// A different title for each: its algorithm, and those settings in which the runs differ.
std::vector<std::string> titlesOf(std::span<const Settings> runs);
std::vector<std::string> titlesOf(std::span<const Clusters> searches);

/// An algorithm has one colour everywhere.
Color colorOf(const Clusters& search);
inline Color colorOf(const Settings& settings)
{
    return colorOf(settings.searchOrOrigin());
}

/// For methods that search: the options that give these settings on the command line, defaults left out.
/// Several may differ in their algorithm and its parameters only.
std::vector<std::string> optionsOf(std::span<const Settings> all);

/// `words` as one line for a POSIX shell.
std::string shellLine(const std::vector<std::string>& words);

} // namespace swarmseg
