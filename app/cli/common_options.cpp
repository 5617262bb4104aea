#include "app/cli/common_options.h"

#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

namespace swarmseg::cli {

void OutputOptions::addTo(CLI::App& command)
{
    addThreadsTo(command);
    command.add_flag("--json", json_, "Print the result as one JSON object.");
}

void OutputOptions::addThreadsTo(CLI::App& command)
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
}

void addPlotOptions(CLI::App& command, PlotLayout& layout)
{
    const auto parseSize = [&layout](const std::string& text) {
        const auto side =
            Parameter::integer("A side of a plot", "", 0, PlotLayout::leastSide, PlotLayout::mostSide, "");
        const std::size_t cross = text.find_first_of("xX");
        if (cross == std::string::npos) {
            throw InvalidSetting("--plot-size takes WIDTHxHEIGHT, such as 1200x800, not " + inQuotes(text) +
                                 ".");
        }
        layout.width = static_cast<int>(side.parse(text.substr(0, cross)));
        layout.height = static_cast<int>(side.parse(text.substr(cross + 1)));
    };
    command
        .add_option_function<std::string>(
            "--plot-size", parseSize,
            wrapped("Of each plot, in pixels of a PNG. SVG and PDF have 192 of those to an inch."))
        ->type_name("WxH");
    command
        .add_option_function<std::string>(
            "--plot-title", [&layout](const std::string& text) { layout.title = text; },
            wrapped("In place of each plot's own; \"\" for none."))
        ->type_name("TEXT");
}

void addParameterOption(CLI::App& command, const Parameter& parameter, ParameterValues& values)
{
    command
        .add_option_function<std::string>(
            "--" + parameter.name,
            [&values, parameter](const std::string& text) { values[parameter.name] = parameter.parse(text); },
            wrapped(parameter.help + " (" + parameter.range() + "; default " +
                    parameter.format(parameter.defaultValue) + ")"))
        ->type_name(parameter.kind == Parameter::Kind::Choice ? "NAME" : "N");
}

void addScaleOption(CLI::App& command, std::optional<ScaleChoice>& scale)
{
    command
        .add_option_function<std::string>(
            "--scale", [&scale](const std::string& text) { scale = parseScale(text); },
            wrapped("Pixels for each unit, such as 12.5/mm, to get real areas; or dpi for a scan. A file "
                    "from a microscope or a map needs neither."))
        ->type_name("N/UNIT|dpi");
}

void addPageOption(CLI::App& command, std::optional<int>& page)
{
    const auto parse = [&page](const std::string& text) {
        page = static_cast<int>(Parameter::integer("page", "", 1, 1, 1'000'000, "").parse(text));
    };
    command.add_option_function<std::string>("--page", parse, "Which page, slice or frame to read, from 1.")
        ->type_name("N");
}

void addBandOptions(CLI::App& command, BandRequest& request)
{
    addPageOption(command, request.page);
    command
        .add_option(
            "--bands", request.clustered,
            wrapped("The bands to cluster, by number or name, such as 1,3-5 or DAPI,GFP. Default: all."))
        ->type_name("LIST");
    command
        .add_option(
            "--show", request.shown,
            wrapped(
                "Up to three bands to draw as red, green and blue. Default: the first that are clustered."))
        ->type_name("LIST");
    command
        .add_option("--range", request.ranges,
                    wrapped("The values that stand for black and white, in the data's units: one range, or "
                            "one for each clustered band. Default: what suits the data."))
        ->type_name("LOW..HIGH")
        ->delimiter(',')
        ->allow_extra_args(false);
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
