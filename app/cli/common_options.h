#pragma once

#include "core/classes/recipe.h"
#include "core/table/table.h"

#include <memory>

namespace CLI {
class App;
} // namespace CLI

namespace swarmseg::cli {

/// `--threads` and `--json`.
class OutputOptions {
public:
    void addTo(CLI::App& command);
    bool json() const { return json_; }

private:
    bool json_ = false;
    std::shared_ptr<void> threadLimit_;
};

void addScaleOption(CLI::App& command, std::optional<Scale>& scale);
void addTableOptions(CLI::App& command, TableOptions& options);

/// The options that become `Settings`. They are kept as typed, so that one parser words every complaint.
class SettingsOptions {
public:
    /// `algorithms` are taken if the user names none. If they are several, the user may name several too.
    void addTo(CLI::App& command, const std::vector<std::string>& algorithms = {Settings().algorithm});

    void addPinsTo(CLI::App& command);

    /// Lets -k be a list, which `ks` then gives.
    void allowSeveralK(CLI::App& command);
    std::vector<std::string> ks() const;

    /// One for each algorithm. Throws `InvalidSetting`.
    /// Without -k, k is chosen automatically if `preferAutomaticK` or if all the algorithms find k.
    std::vector<Settings> all(bool preferAutomaticK = false) const;
    Settings one() const;

private:
    Settings common() const;

    std::vector<std::string> algorithms_;
    std::optional<std::string> k_;
    bool severalK_ = false;
    std::string positionWeight_;
    std::string colorSpace_;
    std::string seed_;
    std::optional<std::string> budget_;
    std::vector<std::string> assignments_;
    std::vector<std::string> pins_;
};

} // namespace swarmseg::cli
