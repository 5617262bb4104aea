#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/project/band_request.h"
#include "core/workflows/project/project_file.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace swarmseg::cli {

/// `--threads` and `--json`.
class OutputOptions {
public:
    void addTo(CLI::App& command);
    void addThreadsTo(CLI::App& command);
    bool json() const { return json_; }

private:
    bool json_ = false;
    std::shared_ptr<void> threadLimit_;
};

/// "--NAME", whose value goes into `values`.
void addParameterOption(CLI::App& command, const Parameter& parameter, ParameterValues& values);

/// `--plot-size` and `--plot-title`.
void addPlotOptions(CLI::App& command, PlotLayout& layout);

void addScaleOption(CLI::App& command, std::optional<ScaleChoice>& scale);
void addPageOption(CLI::App& command, std::optional<int>& page);

/// `--page`, `--bands`, `--show` and `--range`.
void addBandOptions(CLI::App& command, BandRequest& request);
void addTableOptions(CLI::App& command, TableOptions& options);

/// `--truth`.
void addTruthOption(CLI::App& command, std::vector<std::string>& files);
void addTruths(const std::vector<std::string>& files, Project& project);

} // namespace swarmseg::cli
