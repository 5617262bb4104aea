#pragma once

#include "core/table/table.h"
#include "ui/document/run_list.h"

#include <QImage>

namespace swarmseg {

/// The open photo and the settings. Whenever either changes, it asks the run list for the runs they call for.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// Null until something is open.
    const Dataset* data() const { return runs_.comparison().data.get(); }
    RunList& runs() { return runs_; }
    const RunList& runs() const { return runs_; }

    /// What is open stays so until the new photo is read, and if it cannot be.
    void open(const std::filesystem::path& file, const TableOptions& options = {});
    void open(const QImage& image);
    /// Opens what has been read already.
    void adopt(const std::shared_ptr<const Dataset>& data);
    /// The same photo with another mask, say. The edits stay.
    void replaceData(const std::shared_ptr<const Dataset>& data);
    bool loading() const { return loading_.busy(); }

    const Settings& settings() const { return settings_; }
    /// Frozen centres thaw if anything else that the search depends on has changed.
    void setSettings(Settings settings);
    /// Regions start from the settings that suit them, and the classes get theirs back afterwards.
    void setRegions(bool on);
    Settings withoutRegions() const;
    /// The current settings with another algorithm, and the parameters that it last had.
    Settings settingsFor(const std::string& algorithm) const;

    /// Whether the settings drive all entrants, or only the chosen algorithm.
    bool comparing() const { return comparing_; }
    const std::vector<std::string>& entrants() const { return entrants_; }
    std::vector<Settings> entrantSettings() const;
    void setEntrants(std::vector<std::string> entrants);

    void run();
    void compare();
    void cancel();

Q_SIGNALS:
    void opened();
    void settingsChanged();
    void busyChanged();
    void failed(const QString& message);

private:
    void load(std::function<std::shared_ptr<const Dataset>(const std::stop_token&)> read);
    void refresh(bool afresh = false);
    void dropFromComparison(const Settings& settings);

    Settings settings_;
    Settings beforeRegions_;
    std::map<std::string, ParameterValues> parameters_;
    std::vector<std::string> entrants_;
    std::vector<std::string> dropped_; ///< Titles of runs that the user removed from this comparison.
    bool comparing_ = false;
    std::optional<std::pair<Settings, bool>>
        settled_; ///< The settings and the mode that Cancel goes back to.
    RunList runs_;
    Jobs loading_;
};

} // namespace swarmseg
