#include "app/cli/common_options.h"

#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

namespace swarmseg::cli {

void OutputOptions::addTo(CLI::App& command)
{
    const auto limitThreads = [this](const std::string& text) {
        const auto threads =
            static_cast<std::size_t>(Parameter::integer("threads", "", 1, 1, 4096, "").parse(text));
        threadLimit_ =
            std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
    };
    command
        .add_option_function<std::string>("--threads", limitThreads,
                                          wrapped("The most threads to compute with; all cores if not given. "
                                                  "The result is the same for any number."))
        ->type_name("N");
    command.add_flag("--json", json_, "Print the result as one JSON object.");
}

void addScaleOption(CLI::App& command, std::optional<Scale>& scale)
{
    command
        .add_option_function<std::string>(
            "--scale", [&scale](const std::string& text) { scale = Scale::parse(text); },
            "Pixels for each unit, such as 12.5/mm, to get real areas.")
        ->type_name("N/UNIT");
}

void addTableOptions(CLI::App& command, TableOptions& options)
{
    command
        .add_option(
            "--class-column", options.classColumn,
            wrapped(
                "The column of known classes, by name or number, or \"none\". It is scored against, never "
                "clustered. If not given, one is looked for."))
        ->type_name("NAME");
    command.add_flag("--standardize", options.standardize, "Scale each column to a standard deviation of 1.");
}

void addTruthOption(CLI::App& command, std::vector<std::string>& files)
{
    command
        .add_option(
            "--truth", files,
            wrapped("A segmentation to score against, with a value for each region. Several are averaged."))
        ->type_name("PNG");
}

void addTruths(const std::vector<std::string>& files, Project& project)
{
    for (const std::string& file : files) {
        if (project.photo() == nullptr) {
            throw InvalidSetting("--truth is for photos. A table takes --class-column.");
        }
        project.photo()->truths.push_back({file});
    }
}

} // namespace swarmseg::cli
