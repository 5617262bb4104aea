#pragma once

#include "core/workflows/exports/exports.h"

#include <map>

namespace CLI {
class App;
}

namespace swarmseg::cli {

/// The options that name files to write, with those that say how.
class ExportOptions {
public:
    /// Those of the exports that have an option, and that `isWanted`.
    void addTo(CLI::App& command, bool (*isWanted)(const Export&));
    /// `--view`.
    void addViewTo(CLI::App& command);

    const std::map<const Export*, std::string>& targets() const { return targets_; }
    /// See `checkedTarget`.
    std::vector<Path> checkedFiles() const;
    void write(const Comparison& comparison) const;

private:
    std::map<const Export*, std::string> targets_;
    ParameterValues values_;
};

} // namespace swarmseg::cli
