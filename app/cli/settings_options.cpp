#include "app/cli/settings_options.h"

#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/pins.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>
#include <utility>

namespace swarmseg::cli {
namespace {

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
        Clusters& search = *settings.find<Clusters>();
        const std::string prefix = search.algorithm + ".";
        const std::string name = key.starts_with(prefix) ? key.substr(prefix.size()) : key;
        const Algorithm& algorithm = algorithmNamed(search.algorithm);
        if (all.size() == 1 || algorithm.find(name) != nullptr) {
            search.parameters[name] = algorithm.parameter(name).parse(assignment.substr(equals + 1));
            used = true;
        }
    }
    if (!used) {
        throw InvalidSetting("None of these algorithms has a parameter " + inQuotes(key) +
                             ". See \"swarmseg-cli algorithms\".");
    }
}

[[noreturn]] void refuseWithFixedCentres(const std::string& option)
{
    throw InvalidSetting(option + " is for a search, but the classes of a recipe or a palette are fixed.");
}

} // namespace

void SettingsOptions::addTo(CLI::App& command, const std::vector<std::string>& entrants)
{
    algorithms_ = entrants;
    const std::string usual = entrants.empty() ? Clusters().algorithm : join(entrants, ",");
    command
        .add_option("-a,--algorithm", algorithms_,
                    wrapped(join(algorithms(), ", ", &Algorithm::name) + ". Default: " + usual +
                            ". NAME:PARAMETER=VALUE sets a parameter of that entry."))
        ->type_name(entrants.size() > 1 ? "NAME[,NAME]" : "NAME")
        ->delimiter(',')
        ->allow_extra_args(false);
    addSectionTo(command, Setting::Section::Search);
    addSectionTo(command, Setting::Section::Main);
    addSectionTo(command, Setting::Section::Advanced);
    command
        .add_option("--set", assignments_,
                    wrapped("Set a parameter; may be repeated. \"swarmseg-cli algorithms\" lists them. "
                            "ALGORITHM.NAME sets it for one algorithm only."))
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void SettingsOptions::addSectionTo(CLI::App& command, Setting::Section section)
{
    for (const Setting& setting : allSettings()) {
        if (setting.section == section) {
            const Parameter& parameter = setting.parameter;
            const std::string usual =
                setting.mayBeUnset
                    ? ""
                    : "; default " + (setting.defaultText.empty() ? parameter.format(parameter.defaultValue)
                                                                  : setting.defaultText);
            command
                .add_option_function<std::string>(
                    setting.option(),
                    [this, &parameter](const std::string& text) { typed_[parameter.name] = text; },
                    wrapped(parameter.help + " (" + parameter.range() + setting.otherValues + usual + ")"))
                ->type_name(setting.valueName);
        }
    }
}

void SettingsOptions::addRegionsTo(CLI::App& command)
{
    command.add_flag("--regions", regions_,
                     wrapped("Merge the clusters into regions, as a person might draw them. The defaults "
                             "become -k 24, lab and position weight 0."));
    addSectionTo(command, Setting::Section::Detail);
}

void SettingsOptions::addPhotoOptionsTo(CLI::App& command)
{
    addSectionTo(command, Setting::Section::CleanUp);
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
    return splitList(isGiven("k") ? typed_.at("k") : "");
}

Settings SettingsOptions::common(Project project) const
{
    if (regions_ && project.isTeaching()) {
        throw InvalidSetting("--regions is for clusters, and would put the taught classes aside.");
    }
    if (regions_) {
        project.setRegions(true);
    }
    if (!typed_.empty() || !pins_.empty() || !algorithms_.empty() || !assignments_.empty()) {
        project.setSelecting(false); // They are all about clusters.
    }
    Settings& settings = project.settings;
    for (const Setting& setting : allSettings()) {
        const std::string& name = setting.parameter.name;
        if (!isGiven(name) || (name == "k" && severalK_)) {
            continue;
        }
        if (setting.matters(settings)) {
            setting.set(settings, typed_.at(name));
        } else if (setting.text(settings)) {
            throw InvalidSetting(setting.option() + " has no effect with these features.");
        } else if (setting.section == Setting::Section::Detail) {
            throw InvalidSetting(setting.option() + " requires --regions.");
        } else {
            refuseWithFixedCentres(setting.option());
        }
    }
    for (const std::string& hex : pins_) {
        settings.pin(parsePin(hex));
    }
    return settings;
}

std::vector<Settings> SettingsOptions::all(Project project, bool preferAutomaticK) const
{
    const Settings base = common(std::move(project));
    if (base.find<Clusters>() == nullptr) {
        if (!algorithms_.empty() || !assignments_.empty()) {
            refuseWithFixedCentres(algorithms_.empty() ? "--set" : "--algorithm");
        }
        return {base};
    }
    std::vector<std::string> entries =
        algorithms_.empty() ? std::vector{base.searchOrOrigin().algorithm} : algorithms_;
    if (entries == std::vector<std::string>{"all"}) {
        entries.resize(algorithms().size());
        std::ranges::transform(algorithms(), entries.begin(), &Algorithm::name);
    }
    std::vector<Settings> all;
    bool allFindK = !algorithms_.empty();
    for (const std::string& entry : entries) {
        const Algorithm& algorithm = algorithmNamed(entry.substr(0, entry.find(':')));
        Clusters& search = *all.emplace_back(base).find<Clusters>();
        if (std::exchange(search.algorithm, algorithm.name) != algorithm.name) {
            search.parameters.clear();
        }
        allFindK = allFindK && algorithm.findsK;
    }
    for (const std::string& assignment : assignments_) {
        assign(assignment, all);
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        std::ranges::replace(entries[index], ':', ',');
        const std::vector<std::string> parts = splitList(entries[index]);
        for (const std::string& assignment : std::span(parts).subspan(1)) {
            assign(assignment, std::span(all).subspan(index, 1));
        }
        Clusters& search = *all[index].find<Clusters>();
        if (!isGiven("k") && base.find<RegionOptions>() == nullptr && (preferAutomaticK || allFindK)) {
            search = search.withAutomaticK();
        }
        search.arguments();
    }
    return all;
}

Settings SettingsOptions::one(Project project) const
{
    const std::vector<Settings> settings = all(std::move(project));
    if (settings.size() != 1) {
        throw InvalidSetting("This takes one algorithm; \"compare\" takes several.");
    }
    return settings.front();
}

} // namespace swarmseg::cli
