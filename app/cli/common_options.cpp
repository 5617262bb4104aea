#include "app/cli/common_options.h"

#include "app/cli/terminal.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/truth_file.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

namespace swarmseg::cli {
namespace {

std::string helpOf(const Parameter& parameter, const std::string& more = "")
{
    return wrapped(parameter.help + " (" + parameter.range() + more + ")");
}

template <typename Number>
void addNumberOption(CLI::App& command, const Parameter& parameter, const char* type,
                     std::optional<Number>& value, const char* otherwise = "")
{
    command
        .add_option_function<std::string>(
            "--" + parameter.name,
            [&](const std::string& text) { value = static_cast<Number>(parameter.parse(text)); },
            helpOf(parameter, "; default " + parameter.format(parameter.standard) + otherwise))
        ->type_name(type);
}

/// `assignment` is "NAME=VALUE" for every algorithm that has the parameter, or "ALGORITHM.NAME=VALUE".
void assign(const std::string& assignment, std::span<Settings> all)
{
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
        throw InvalidSetting("--set takes NAME=VALUE, not " + inQuotes(assignment) + ".");
    }
    const std::string key = assignment.substr(0, equals);
    bool used = false;
    for (Settings& settings : all) {
        const std::string prefix = settings.algorithm + ".";
        const std::string name = key.starts_with(prefix) ? key.substr(prefix.size()) : key;
        const Algorithm& algorithm = algorithmNamed(settings.algorithm);
        if (all.size() == 1 || algorithm.find(name) != nullptr) {
            settings.parameters[name] = algorithm.parameter(name).parse(assignment.substr(equals + 1));
            used = true;
        }
    }
    if (!used) {
        throw InvalidSetting("None of these algorithms has a parameter " + inQuotes(key) +
                             ". See \"swarmseg-cli algorithms\".");
    }
}

} // namespace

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

void CleanupOptions::addTo(CLI::App& command)
{
    addNumberOption(command, smoothingParameter(), "PX", smoothing_, ", or the recipe's");
    addNumberOption(command, leastRegionParameter(), "PX", leastRegion_, ", or the recipe's");
}

Cleanup CleanupOptions::over(Cleanup cleanup) const
{
    return {smoothing_.value_or(cleanup.smoothing), leastRegion_.value_or(cleanup.leastRegion)};
}

void addTruthOption(CLI::App& command, std::vector<std::string>& files)
{
    command
        .add_option(
            "--truth", files,
            wrapped("A segmentation to score against, with a value for each region. Several are averaged."))
        ->type_name("PNG");
}

void readTruths(const std::vector<std::string>& files, Comparison& comparison)
{
    if (!files.empty() && !comparison.data->isPhoto()) {
        throw InvalidSetting("--truth is for photos. A table takes --class-column.");
    }
    for (const std::string& file : files) {
        comparison.truths.push_back(readTruth(file, *comparison.data->picture()));
        comparison.truthFiles.emplace_back(file);
    }
}

void SettingsOptions::addTo(CLI::App& command, const std::vector<std::string>& algorithms)
{
    algorithms_ = algorithms;
    command
        .add_option("-a,--algorithm", algorithms_,
                    wrapped(join(swarmseg::algorithms(), ", ", &Algorithm::name) + ". Default: " +
                            join(algorithms, ",") + ". NAME:PARAMETER=VALUE sets a parameter of that entry."))
        ->type_name(algorithms.size() > 1 ? "NAME[,NAME]" : "NAME")
        ->delimiter(',')
        ->allow_extra_args(false);
    const auto add = [&](const std::string& flag, std::optional<std::string>& text,
                         const Parameter& parameter, const char* type, const std::string& more = "") {
        command
            .add_option(flag, text,
                        helpOf(parameter, more + "; default " + parameter.format(parameter.standard)))
            ->type_name(type);
    };
    command
        .add_option("-k", k_,
                    helpOf(kParameter(), "; default 8") +
                        "\nauto chooses from 2..20, and MIN..MAX from that range.")
        ->type_name("N|auto|MIN..MAX");
    add("--position-weight", positionWeight_, positionWeightParameter(), "W",
        ", or raw for pixel coordinates as published");
    add("--color-space", colorSpace_, colorSpaceParameter(), "SPACE");
    add("--seed", seed_, seedParameter(), "S");
    command.add_option("--budget", budget_, helpOf(budgetParameter()))->type_name("EVALUATIONS");
    command
        .add_option("--set", assignments_,
                    wrapped("Set a parameter; may be repeated. \"swarmseg-cli algorithms\" lists them. "
                            "ALGORITHM.NAME sets it for one algorithm only."))
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void SettingsOptions::addRegionsTo(CLI::App& command)
{
    command.add_flag("--regions", regions_,
                     wrapped("Merge the classes into regions, as a person might draw them. The defaults "
                             "become -k 24, lab and position weight 0."));
    addNumberOption(command, detailParameter(), "D", detail_);
    command.get_option("--detail")->needs("--regions");
}

void SettingsOptions::addPhotoOptionsTo(CLI::App& command)
{
    cleanup_.addTo(command);
    command.add_option("--pin", pins_, "A colour that keeps a class of its own; may be repeated.")
        ->type_name("HEX")
        ->allow_extra_args(false);
}

void SettingsOptions::allowSeveralK(CLI::App& command)
{
    severalK_ = true;
    command.get_option("-k")->type_name("K[,K]")->description(
        wrapped("Each is N, auto or MIN..MAX. Default: a table's number of classes, 8 for a photo, and auto "
                "if all the algorithms find k."));
}

std::vector<std::string> SettingsOptions::ks() const
{
    return splitList(k_.value_or(""));
}

Settings SettingsOptions::over(Settings frozen) const
{
    Settings settings = regions_ ? frozen.withRegions() : std::move(frozen);
    settings.detail = detail_ ? detail_ : settings.detail;
    settings.cleanup = cleanup_.over(settings.cleanup);
    return settings;
}

Settings SettingsOptions::common() const
{
    Settings settings = over({});
    settings.setK(k_ && !severalK_ ? *k_ : settings.kText());
    settings.features.rawPosition = positionWeight_ == "raw";
    if (positionWeight_ && !settings.features.rawPosition) {
        settings.features.positionWeight = positionWeightParameter().parse(*positionWeight_);
    }
    if (colorSpace_) {
        settings.features.colorSpace = static_cast<ColorSpace>(colorSpaceParameter().parse(*colorSpace_));
    }
    if (seed_) {
        settings.seed = static_cast<int>(seedParameter().parse(*seed_));
    }
    for (const std::string& hex : pins_) {
        settings.pin(hex);
    }
    if (budget_) {
        settings.budget = static_cast<std::int64_t>(budgetParameter().parse(*budget_));
    }
    return settings;
}

std::vector<Settings> SettingsOptions::all(bool preferAutomaticK) const
{
    std::vector<std::string> names = algorithms_;
    if (names == std::vector<std::string>{"all"}) {
        names.resize(algorithms().size());
        std::ranges::transform(algorithms(), names.begin(), &Algorithm::name);
    }
    std::vector<Settings> all(names.size(), common());
    for (std::size_t index = 0; index < names.size(); ++index) {
        all[index].algorithm = algorithmNamed(names[index].substr(0, names[index].find(':'))).name;
    }
    for (const std::string& assignment : assignments_) {
        assign(assignment, all);
    }
    const bool allFindK =
        std::ranges::all_of(all, [](const Settings& each) { return algorithmNamed(each.algorithm).findsK; });
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::ranges::replace(names[index], ':', ',');
        const std::vector<std::string> parts = splitList(names[index]);
        for (const std::string& assignment : std::span(parts).subspan(1)) {
            assign(assignment, std::span(all).subspan(index, 1));
        }
        if (!k_ && !regions_ && (preferAutomaticK || allFindK)) {
            all[index] = all[index].withAutomaticK();
        }
    }
    for (const Settings& settings : all) {
        settings.arguments();
    }
    return all;
}

Settings SettingsOptions::one() const
{
    const std::vector<Settings> settings = all();
    if (settings.size() != 1) {
        throw InvalidSetting("This takes one algorithm; \"compare\" takes several.");
    }
    return settings.front();
}

} // namespace swarmseg::cli
