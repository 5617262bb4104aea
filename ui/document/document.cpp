#include "ui/document/document.h"

#include "core/comparison/naming.h"
#include "core/comparison/race.h"
#include "core/io/pictures.h"
#include "core/segmentation/photo_data.h"
#include "core/segmentation/table_data.h"

namespace swarmseg {

Document::Document() : entrants_(usualEntrants())
{
    connect(&loading_, &Jobs::busyChanged, this, &Document::busyChanged);
    connect(&loading_, &Jobs::failed, this, &Document::failed);
    connect(&runs_, &RunList::busyChanged, this, &Document::busyChanged);
    connect(&runs_, &RunList::failed, this, &Document::failed);
    connect(&runs_, &RunList::changed, this, [this] {
        if (runs_.comparison().isFinished()) {
            settled_ = runs_.size() > 0 ? std::optional(std::pair(settings_, comparing_)) : std::nullopt;
        }
    });
    connect(&runs_, &RunList::removed, this, &Document::dropFromComparison);
}

void Document::open(const std::filesystem::path& file, const TableOptions& options)
{
    load([file, options](const std::stop_token& cancel) {
        auto data = readDataset(file, options, cancel);
        data->picture(); // A table draws it when first asked, which should not be on the window's thread.
        return data;
    });
}

void Document::open(const QImage& image)
{
    load([image](const std::stop_token& /*cancel*/) { return std::make_shared<PhotoData>(toPhoto(image)); });
}

void Document::load(std::function<std::shared_ptr<const Dataset>(const std::stop_token&)> read)
{
    loading_.replace([this, read = std::move(read)](const Job& job) {
        job.post([this, data = read(job.cancel)] { adopt(data); });
    });
}

void Document::adopt(const std::shared_ptr<const Dataset>& data)
{
    if (!data->isPhoto()) {
        settings_ = withoutRegions().forSearch();
    }
    settings_.pins.clear();
    settings_.frozen.reset();
    runs_.reset(data);
    Q_EMIT opened();
    refresh();
}

void Document::replaceData(const std::shared_ptr<const Dataset>& data)
{
    runs_.replaceData(data);
    refresh();
}

void Document::setRegions(bool on)
{
    if (on && !settings_.detail) {
        beforeRegions_ = settings_;
    }
    setSettings(on ? settings_.withRegions() : withoutRegions());
}

Settings Document::withoutRegions() const
{
    Settings settings = settings_;
    if (std::exchange(settings.detail, std::nullopt)) {
        settings.setK(beforeRegions_.kText());
        settings.features = beforeRegions_.features;
    }
    return settings;
}

void Document::setSettings(Settings settings)
{
    if (settings == settings_) {
        return;
    }
    if (settings.frozen == settings_.frozen && settings.forSearch() != settings_.forSearch()) {
        settings.frozen.reset();
    }
    const bool otherAlgorithm = settings.algorithm != settings_.algorithm;
    settings_ = settings;
    comparing_ = comparing_ && !settings.frozen;
    parameters_[settings.algorithm] = settings.parameters;
    if (otherAlgorithm) {
        std::erase(dropped_, titleOf(settings));
    }
    if (otherAlgorithm && comparing_ && std::ranges::count(entrants_, settings.algorithm) == 0) {
        entrants_.push_back(settings.algorithm);
    }
    refresh();
    for (std::size_t index = 0; otherAlgorithm && comparing_ && index < runs_.size(); ++index) {
        if (!runs_.place(index).pinned &&
            titleOf(runs_.comparison().contenders[index].settings) == titleOf(settings)) {
            runs_.select(index);
        }
    }
}

Settings Document::settingsFor(const std::string& algorithm) const
{
    Settings settings = settings_;
    settings.frozen.reset();
    settings.algorithm = algorithm;
    settings.parameters = parameters_.contains(algorithm) ? parameters_.at(algorithm) : ParameterValues();
    return settings;
}

std::vector<Settings> Document::entrantSettings() const
{
    std::vector<Settings> all(entrants_.size());
    std::ranges::transform(entrants_, all.begin(),
                           [&](const std::string& name) { return settingsFor(name); });
    return all;
}

void Document::setEntrants(std::vector<std::string> entrants)
{
    entrants_ = std::move(entrants);
    dropped_.clear();
    comparing_ ? refresh() : Q_EMIT settingsChanged();
}

void Document::run()
{
    comparing_ = false;
    refresh(true);
}

void Document::compare()
{
    comparing_ = true;
    settings_.frozen.reset();
    dropped_.clear();
    refresh(true);
}

void Document::cancel()
{
    loading_.cancel();
    if (runs_.running() && settled_) {
        std::tie(settings_, comparing_) = *settled_;
        parameters_[settings_.algorithm] = settings_.parameters;
    }
    runs_.cancel();
    Q_EMIT settingsChanged();
}

void Document::refresh(bool afresh)
{
    std::vector<Settings> lineup;
    if (comparing_) {
        lineup = lineUp(entrantSettings());
        std::erase_if(lineup,
                      [&](const Settings& each) { return std::ranges::count(dropped_, titleOf(each)) > 0; });
    }
    if (lineup.empty()) {
        comparing_ = false;
        lineup = {settings_};
    }
    if (data() != nullptr) {
        runs_.show(lineup, afresh);
    }
    Q_EMIT settingsChanged();
}

void Document::dropFromComparison(const Settings& settings)
{
    dropped_.push_back(titleOf(settings));
}

} // namespace swarmseg
