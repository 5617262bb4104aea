#pragma once

#include "core/classes/recipe.h"
#include "core/comparison/comparison.h"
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

/// `--smooth` and `--min-region`.
class CleanupOptions {
public:
    void addTo(CLI::App& command);
    /// `cleanup` with what the user gave.
    Cleanup over(Cleanup cleanup) const;

private:
    std::optional<int> smoothing_;
    std::optional<int> leastRegion_;
};

/// `--truth`.
void addTruthOption(CLI::App& command, std::vector<std::string>& files);
void readTruths(const std::vector<std::string>& files, Comparison& comparison);

/// The options that become `Settings`. They are kept as typed, so that one parser words every complaint.
class SettingsOptions {
public:
    /// `algorithms` are taken if the user names none. If they are several, the user may name several too.
    void addTo(CLI::App& command, const std::vector<std::string>& algorithms = {Settings().algorithm});

    /// Pins and the clean-up.
    void addPhotoOptionsTo(CLI::App& command);
    void addRegionsTo(CLI::App& command);

    /// Lets -k be a list, which `ks` then gives.
    void allowSeveralK(CLI::App& command);
    std::vector<std::string> ks() const;

    /// One for each algorithm. Throws `InvalidSetting`.
    /// Without -k, k is chosen automatically if `preferAutomaticK` or if all the algorithms find k.
    std::vector<Settings> all(bool preferAutomaticK = false) const;
    Settings one() const;
    /// Those of a recipe, with the clean-up and the regions that the user asks for.
    Settings over(Settings frozen) const;

private:
    Settings common() const;

    std::vector<std::string> algorithms_;
    std::optional<std::string> k_;
    bool severalK_ = false;
    std::optional<std::string> positionWeight_;
    std::optional<std::string> colorSpace_;
    std::optional<std::string> seed_;
    std::optional<std::string> budget_;
    std::vector<std::string> assignments_;
    std::vector<std::string> pins_;
    CleanupOptions cleanup_;
    bool regions_ = false;
    std::optional<double> detail_;
};

} // namespace swarmseg::cli
