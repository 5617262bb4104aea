#include "core/workflows/comparison/naming.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace swarmseg {
namespace {

struct TypedOption {
    std::string flag;
    std::string value;
    std::string caption; ///< Empty if it is off.
    bool changesProblem;

    bool operator==(const TypedOption&) const = default;
};

std::vector<TypedOption> commonOptions(const Settings& settings)
{
    std::vector<TypedOption> options;
    for (const Setting& setting : allSettings()) {
        if (const auto text = setting.text(settings); text && setting.matters(settings)) {
            const Parameter& parameter = setting.parameter;
            const bool isOff =
                text->empty() || (!parameter.captions.empty() && *text == toText(parameter.lowest));
            options.push_back(
                {setting.option(), *text, isOff ? "" : setting.caption + *text, setting.changesProblem});
        }
    }
    return options;
}

std::vector<TypedOption> parameterOptions(const Settings& settings)
{
    std::vector<TypedOption> options;
    if (const auto* search = settings.find<Clusters>()) {
        for (const auto& [name, value] : search->parameters) {
            const std::string text = algorithmNamed(search->algorithm).parameter(name).format(value);
            options.push_back(
                {"--set", join(std::array{name, text}, "="), join(std::array{name, text}, " "), false});
        }
    }
    return options;
}

/// What sets `settings` apart: from any run in what changes the problem, and from its namesakes in the rest.
std::vector<std::string> captionsOf(const Settings& settings, std::span<const Settings> runs)
{
    const auto allOptions = [](const Settings& of) {
        std::vector<TypedOption> options = commonOptions(of);
        options.append_range(parameterOptions(of));
        return options;
    };
    std::vector<std::string> captions;
    for (const TypedOption& option : allOptions(settings)) {

        const bool differs = std::ranges::any_of(runs, [&](const Settings& other) {
            return (option.changesProblem || other.title() == settings.title()) &&
                   !std::ranges::contains(allOptions(other), option);
        });
        if (differs && !option.caption.empty()) {
            captions.push_back(option.caption);
        }
    }
    return captions;
}

} // namespace

std::vector<std::string> titlesOf(std::span<const Settings> runs)
{
    std::vector<std::string> titles;
    std::map<std::string, int> uses;
    for (const Settings& settings : runs) {
        std::string title = settings.title();
        for (const std::string& caption : captionsOf(settings, runs)) {
            title += ", " + caption;
        }
        const int use = ++uses[title];
        titles.push_back(use == 1 ? title : title + " (" + std::to_string(use) + ")");
    }
    return titles;
}

std::vector<std::string> titlesOf(std::span<const Clusters> searches)
{
    std::vector<Settings> runs;
    std::ranges::transform(searches, std::back_inserter(runs),
                           [](const Clusters& search) { return Settings{search}; });
    return titlesOf(runs);
}

Color colorOf(const Clusters& search)
{
    const Algorithm& algorithm = algorithmNamed(search.algorithm);
    if (search.title() != algorithm.title) { // Its restarts race beside it.
        return {165, 60, 200};
    }
    const auto index = static_cast<int>(&algorithm - algorithms().data());
    constexpr int yellow = 6; // Too pale for a thin line.
    return distinctColor(index < yellow ? index : index + 1);
}

std::vector<std::string> optionsOf(std::span<const Settings> all)
{
    const auto algorithmOf = [](const Settings& settings) { return settings.searchOrOrigin().algorithm; };
    std::vector<std::string> words{"-a", join(all, ",", algorithmOf)};
    const bool ofRegions = all.front().find<RegionOptions>() != nullptr;
    words.insert(words.end(), ofRegions ? 1 : 0, "--regions");
    const std::vector<TypedOption> defaults = commonOptions(ofRegions ? Settings{regionsOn()} : Settings());
    for (const TypedOption& option : commonOptions(all.front())) {
        if (option.flag == "-k" || !std::ranges::contains(defaults, option)) {
            words.insert(words.end(), {option.flag, option.value});
        }
    }
    for (const Color pin : all.front().searchOrOrigin().pins) {
        words.insert(words.end(), {"--pin", toHex(pin)});
    }
    for (const Settings& settings : all) {
        for (const TypedOption& option : parameterOptions(settings)) {
            words.insert(words.end(),
                         {option.flag, (all.size() > 1 ? algorithmOf(settings) + "." : "") + option.value});
        }
    }
    return words;
}

std::string shellLine(const std::vector<std::string>& words)
{
    return join(words, " ", [](const std::string& word) {
        const auto plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 ||
                   std::string_view("-_./=,:+").contains(static_cast<char>(letter));
        };
        if (!word.empty() && std::ranges::all_of(word, plain)) {
            return word;
        }
        return "'" +
               join(word, "", [](char letter) { return letter == '\'' ? "'\\''" : std::string(1, letter); }) +
               "'";
    });
}

} // namespace swarmseg
