#include "core/comparison/naming.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cctype>

namespace swarmseg {
namespace {

struct Option {
    std::string flag;
    std::string value;
    std::string caption;
    bool operator==(const Option&) const = default;
};

bool restarts(const Settings& settings)
{
    const auto starts = settings.parameters.find("starts");
    return starts != settings.parameters.end() && starts->second > 1;
}

/// What every algorithm has, always in the same order.
std::vector<Option> commonOptions(const Settings& settings)
{
    const FeatureSpace& features = settings.features;
    const std::string k = settings.kText();
    const std::string weight = features.rawPosition ? "raw" : toText(features.positionWeight);
    const std::string space = colorSpaceParameter().format(static_cast<int>(features.colorSpace));
    const std::string seed = std::to_string(settings.seed);
    const std::string budget = settings.budget ? std::to_string(*settings.budget) : "";
    const std::string smoothing = std::to_string(settings.cleanup.smoothing);
    const std::string least = std::to_string(settings.cleanup.leastRegion);
    const std::string detail = settings.detail ? toText(*settings.detail) : "";
    return {{"-k", k, "k = " + k},
            {"--position-weight", weight, "position " + weight},
            {"--color-space", space, space},
            {"--seed", seed, "seed " + seed},
            {"--budget", budget, settings.budget ? "budget " + budget : ""},
            {"--smooth", smoothing, settings.cleanup.smoothing > 0 ? "smooth " + smoothing : ""},
            {"--min-region", least, settings.cleanup.leastRegion > 0 ? "least area " + least : ""},
            {"--detail", detail, settings.detail ? "detail " + detail : ""}};
}

std::vector<Option> parameterOptions(const Settings& settings)
{
    std::vector<Option> options;
    for (const auto& [name, value] : settings.parameters) {
        const std::string text = algorithmNamed(settings.algorithm).parameter(name).format(value);
        options.push_back({"--set", join(std::array{name, text}, "="), join(std::array{name, text}, " ")});
    }
    return options;
}

/// What sets `settings` apart: from any run in what changes the problem, and from its namesakes in the rest.
std::vector<std::string> captionsOf(const Settings& settings, std::span<const Settings> runs)
{
    const auto allOptions = [](const Settings& of) {
        std::vector<Option> options = commonOptions(of);
        std::ranges::copy(parameterOptions(of), std::back_inserter(options));
        return options;
    };
    std::vector<std::string> captions;
    for (const Option& option : allOptions(settings)) {
        const bool changesProblem =
            option.flag != "--seed" && option.flag != "--budget" && option.flag != "--set";
        const bool differs = std::ranges::any_of(runs, [&](const Settings& other) {
            return (changesProblem || titleOf(other) == titleOf(settings)) &&
                   std::ranges::count(allOptions(other), option) == 0;
        });
        if (differs && !option.caption.empty()) {
            captions.push_back(option.caption);
        }
    }
    return captions;
}

} // namespace

std::string titleOf(const Settings& settings)
{
    return settings.frozen
               ? settings.frozen->title
               : algorithmNamed(settings.algorithm).title + (restarts(settings) ? " restarts" : "");
}

std::vector<std::string> titlesOf(std::span<const Settings> runs)
{
    std::vector<std::string> titles;
    std::map<std::string, int> uses;
    for (const Settings& settings : runs) {
        std::string title = titleOf(settings);
        for (const std::string& caption : captionsOf(settings, runs)) {
            title += ", " + caption;
        }
        const int use = ++uses[title];
        titles.push_back(use == 1 ? title : title + " (" + std::to_string(use) + ")");
    }
    return titles;
}

Color colorOf(const Settings& settings)
{
    const auto index = static_cast<int>(&algorithmNamed(settings.algorithm) - algorithms().data());
    constexpr int yellow = 6; // Too pale for a thin line.
    return distinctColor(index < yellow ? index : index + 1);
}

std::string slugOf(std::string_view title)
{
    std::string slug;
    for (const unsigned char letter : title) {
        if (std::isalnum(letter) != 0 || letter >= 0x80) {
            slug += static_cast<char>(std::tolower(letter));
        } else if (!slug.empty() && slug.back() != '-') {
            slug += '-';
        }
    }
    return slug.substr(0, slug.find_last_not_of('-') + 1);
}

std::vector<std::string> optionsOf(std::span<const Settings> all)
{
    std::vector<std::string> words{"-a", join(all, ",", &Settings::algorithm)};
    words.insert(words.end(), all.front().detail ? 1 : 0, "--regions");
    const std::vector<Option> defaults =
        commonOptions(all.front().detail ? Settings().withRegions() : Settings());
    for (const Option& option : commonOptions(all.front())) {
        if (option.flag == "-k" || std::ranges::count(defaults, option) == 0) {
            words.insert(words.end(), {option.flag, option.value});
        }
    }
    for (const Color pin : all.front().pins) {
        words.insert(words.end(), {"--pin", toHex(pin)});
    }
    for (const Settings& settings : all) {
        for (const Option& option : parameterOptions(settings)) {
            words.insert(words.end(),
                         {option.flag, (all.size() > 1 ? settings.algorithm + "." : "") + option.value});
        }
    }
    return words;
}

std::string shellLine(const std::vector<std::string>& words)
{
    return join(words, " ", [](const std::string& word) {
        const auto plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 ||
                   std::string_view("-_./=,:+").find(static_cast<char>(letter)) != std::string_view::npos;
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
