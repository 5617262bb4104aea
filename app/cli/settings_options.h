#pragma once

#include "core/engine/methods/setting_list.h"
#include "core/workflows/project/project.h"

#include <map>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace swarmseg::cli {

/// The options that become `Settings`. They are kept as typed, so that one parser words every complaint.
class SettingsOptions {
public:
    /// The options of a search. If the user names no algorithm, `entrants` are taken, or else the one that
    /// the settings have.
    void addTo(CLI::App& command, const std::vector<std::string>& entrants = {});
    void addSectionTo(CLI::App& command, Setting::Section section);
    /// Pins and the clean-up.
    void addPhotoOptionsTo(CLI::App& command);
    void addRegionsTo(CLI::App& command);
    /// Lets -k be a list, which `ks` then gives.
    void allowSeveralK(CLI::App& command);
    std::vector<std::string> ks() const;
    bool isGiven(const std::string& setting) const { return typed_.contains(setting); }

    // These give the project's settings with what the user typed, and throw `InvalidSetting`.

    /// One for each algorithm. Without -k, k is chosen automatically if `preferAutomaticK`, or if the user
    /// names only algorithms that find k.
    std::vector<Settings> all(Project project = {}, bool preferAutomaticK = false) const;
    Settings one(Project project = {}) const;

private:
    Settings common(Project project) const;

    std::vector<std::string> algorithms_;
    std::map<std::string, std::string> typed_; ///< By the name of the setting.
    bool severalK_ = false;
    std::vector<std::string> assignments_;
    std::vector<std::string> pins_;
    bool regions_ = false;
};

} // namespace swarmseg::cli
