#include "ui/document/run_list.h"

#include "core/comparison/naming.h"
#include "core/io/truth_file.h"
#include "core/regions/hierarchy.h"

#include <numeric>

namespace swarmseg {
RunList::RunList()
{
    for (const Jobs* jobs : {&racing_, &reading_, &measuring_, &replaying_}) {
        connect(jobs, &Jobs::busyChanged, this, &RunList::busyChanged);
        connect(jobs, &Jobs::failed, this, &RunList::failed);
    }
    connect(&racing_, &Jobs::failed, this, [this] { goBack(false); });
}

std::optional<std::size_t> RunList::indexOf(int id) const
{
    const auto found = std::ranges::find(places_, id, &Place::id);
    return found == places_.end() ? std::nullopt : std::optional(found - places_.begin());
}

const Contender* RunList::selected() const
{
    return places_.empty() ? nullptr : &comparison_.contenders[comparison_.selected];
}

double RunList::progress() const
{
    const double sum = std::transform_reduce(places_.begin(), places_.end(), 0.0, std::plus(),
                                             std::mem_fn(&Place::progress));
    return places_.empty() ? 0 : sum / static_cast<double>(size());
}

void RunList::reset(std::shared_ptr<const Dataset> data)
{
    racing_.cancel();
    reading_.cancel();
    comparison_ = {std::move(data)};
    places_.clear();
    announce();
}

void RunList::replaceData(std::shared_ptr<const Dataset> data)
{
    racing_.cancel();
    comparison_.data = std::move(data);
    for (std::size_t index = 0; index < size(); ++index) {
        places_[index] = {.id = places_[index].id, .pinned = places_[index].pinned, .inRace = true};
        comparison_.contenders[index] = {comparison_.contenders[index].settings};
    }
}

void RunList::addTruth(const std::filesystem::path& file)
{
    reading_.add([this, file, photo = comparison_.data->picture()](const Job& job) {
        job.post([this, file, truth = readTruth(file, *photo)] {
            comparison_.truths.push_back(truth);
            comparison_.truthFiles.push_back(file);
            rescore();
        });
    });
}

void RunList::forgetTruths()
{
    comparison_.truths.clear();
    comparison_.truthFiles.clear();
    rescore();
}

void RunList::rescore()
{
    for (Contender& contender : comparison_.contenders) {
        contender.likeness.reset();
    }
    announce();
}

void RunList::setEdits(const ClassEdits& edits, const std::optional<Scale>& scale)
{
    comparison_.scale = scale;
    comparison_.setEdits(edits);
    announce();
}

void RunList::show(const std::vector<Settings>& lineup, bool afresh)
{
    std::vector<int> freeIds;
    for (const Place& place : places_) {
        if (!place.pinned) {
            freeIds.push_back(place.id);
        }
    }
    for (const Settings& settings : lineup) {
        const std::size_t index = placeFor(settings, freeIds);
        const Contender& contender = comparison_.contenders[index];
        if (lineup.size() == 1) {
            comparison_.selected = index;
        }
        if (places_[index].pinned || (contender.run && contender.settings == settings && !afresh)) {
            continue;
        }
        enter(index, settings, afresh);
    }
    for (std::size_t index = size(); index-- > 0;) {
        if (std::ranges::count(freeIds, places_[index].id) > 0) {
            erase(index);
        }
    }
    start();
    announce();
}

void RunList::enter(std::size_t index, const Settings& settings, bool afresh)
{
    Place& place = places_[index];
    Contender& contender = comparison_.contenders[index];
    if (!std::exchange(place.inRace, true)) {
        place.before = contender.run;
    }
    place.progress = 0;
    const auto source = contender.run ? contender.run : place.source;
    place.source = !afresh && source && source->canBeRecutTo(settings) ? source : nullptr;
    // The old picture stays until there is a new one. Another cut needs only its statistics.
    contender = {.settings = settings, .classes = contender.classes};
    if (place.source && comparison_.edits.empty()) {
        contender.classes =
            source->hierarchy->cut(settings.detail.value_or(0), settings.cleanup.leastRegion).map;
    }
}

std::size_t RunList::placeFor(const Settings& settings, std::vector<int>& freeIds)
{
    // The same run pinned, else a free place of the same algorithm, else any free place, else a new one.
    std::size_t best = size();
    int bestFit = 0;
    for (std::size_t index = 0; index < size(); ++index) {
        const Settings& other = comparison_.contenders[index].settings;
        int fit = places_[index].pinned && other == settings ? 3 : 0;
        if (std::ranges::count(freeIds, places_[index].id) > 0) {
            fit = titleOf(other) == titleOf(settings) ? 2 : 1;
        }
        if (fit > bestFit) {
            bestFit = fit;
            best = index;
        }
    }
    if (best == size()) {
        places_.push_back({++lastId_});
        comparison_.contenders.push_back({settings});
    }
    std::erase(freeIds, places_[best].id);
    return best;
}

void RunList::start()
{
    std::vector<Entrant> entrants;
    for (std::size_t index = 0; index < size(); ++index) {
        if (const Contender& contender = comparison_.contenders[index]; !contender.run) {
            entrants.push_back({places_[index].id, contender.settings, places_[index].source});
        }
    }
    if (entrants.empty()) {
        racing_.cancel();
        return;
    }
    stop_ = {};
    racing_.replace([this, entrants, data = comparison_.data, stop = stop_.get_token()](const Job& job) {
        raceLive(job, *data, entrants, stop, std::bind_front(&RunList::advance, this),
                 std::bind_front(&RunList::finish, this));
    });
}

void RunList::advance(int id, const Glimpse& glimpse)
{
    if (const auto index = indexOf(id)) {
        places_[*index].progress = glimpse.progress;
        comparison_.contenders[*index].liveTrace = glimpse.trace;
        if (glimpse.preview) {
            comparison_.contenders[*index].classes = glimpse.preview;
            comparison_.update();
        }
        Q_EMIT changed();
    }
}

void RunList::finish(int id, const std::shared_ptr<const Run>& run)
{
    if (const auto index = indexOf(id)) {
        places_[*index].progress = 1;
        comparison_.contenders[*index] = Contender::of(run, *comparison_.data, comparison_.edits);
        announce();
    }
}

void RunList::stop()
{
    stop_.request_stop();
}

void RunList::cancel()
{
    goBack(true);
}

/// A pinned run that is being made anew for another mask has nothing to go back to, but may go on.
void RunList::goBack(bool sparePinned)
{
    racing_.cancel();
    for (std::size_t index = size(); index-- > 0;) {
        const Place& place = places_[index];
        if (place.inRace && place.before) {
            comparison_.contenders[index] = Contender::of(place.before, *comparison_.data, comparison_.edits);
        } else if (place.inRace && !(place.pinned && sparePinned)) {
            erase(index);
        }
    }
    start();
    announce();
}

void RunList::select(std::size_t index)
{
    if (std::exchange(comparison_.selected, index) != index) {
        measure();
        Q_EMIT changed();
    }
}

void RunList::setPinned(std::size_t index, bool pinned)
{
    if (comparison_.contenders[index].run) {
        places_[index] = {.id = places_[index].id, .pinned = pinned, .progress = 1};
    }
    Q_EMIT changed();
}

void RunList::remove(std::size_t index)
{
    const Contender gone = comparison_.contenders[index];
    const bool wasPinned = places_[index].pinned;
    erase(index);
    if (!gone.run) {
        start();
    }
    announce();
    if (!wasPinned) {
        Q_EMIT removed(gone.settings);
    }
}

void RunList::erase(std::size_t index)
{
    places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(index));
    comparison_.contenders.erase(comparison_.contenders.begin() + static_cast<std::ptrdiff_t>(index));
    if (comparison_.selected >= index && comparison_.selected > 0) {
        --comparison_.selected;
    }
}

void RunList::replay(std::size_t index, std::size_t point)
{
    const Contender& contender = comparison_.contenders[index];
    if (!contender.run || point >= contender.trace().size()) {
        return;
    }
    replaying_.replace([this, id = places_[index].id, data = comparison_.data, run = contender.run,
                        point](const Job& job) {
        const TracePoint& moment = run->clustering.trace[point];
        job.post([this, shown = Replay{id, moment, data->preview(run->settings.features, moment.centres)}] {
            replay_ = shown;
            Q_EMIT replayChanged();
        });
    });
}

void RunList::endReplay()
{
    replaying_.cancel();
    if (std::exchange(replay_, std::nullopt)) {
        Q_EMIT replayChanged();
    }
}

Scene RunList::scene(std::size_t index, const ViewOptions& options) const
{
    if (!replay_ || replay_->id != places_[index].id) {
        Scene scene = comparison_.scene(index, options);
        if (index == comparison_.selected && selected()->legend.ofRegions && options.view != View::OneClass) {
            scene.chosen = options.chosen;
        }
        return scene;
    }
    Comparison then = comparison_;
    then.contenders.push_back({.settings = then.contenders[index].settings, .classes = replay_->classes});
    then.update();
    return then.scene(size(), options);
}

void RunList::announce()
{
    replaying_.cancel();
    replay_.reset();
    if (comparison_.isFinished()) {
        for (Place& place : places_) {
            place = {.id = place.id, .pinned = place.pinned, .progress = 1};
        }
    }
    comparison_.update();
    measure();
    Q_EMIT changed();
}

void RunList::measure()
{
    measuring_.cancel();
    for (Contender& contender : comparison_.contenders) {
        contender.agreement.reset();
    }
    if ((size() < 2 && comparison_.truths.empty()) || !comparison_.isFinished()) {
        return;
    }
    measuring_.replace([this, comparison = comparison_](const Job& job) mutable {
        comparison.measure(job.cancel);
        job.post([this, measured = comparison.contenders] {
            comparison_.contenders = measured;
            Q_EMIT changed();
        });
    });
}

} // namespace swarmseg
