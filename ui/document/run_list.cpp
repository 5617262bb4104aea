#include "ui/document/run_list.h"

#include "core/workflows/comparison/quality.h"
#include "core/workflows/project/photo_input.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <numeric>
#include <thread>

namespace swarmseg {

RunList::RunList()
{
    for (const Jobs* jobs : {&racing_, &measuring_, &replaying_}) {
        connect(jobs, &Jobs::busyChanged, this, &RunList::busyChanged);
        connect(jobs, &Jobs::failed, this, &RunList::failed);
    }
    connect(&racing_, &Jobs::failed, this, [this] {
        goBack(false);
        announce();
    });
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

RunList::Searches RunList::searchesInUse() const
{
    Searches inUse;
    for (const Contender& contender : comparison_.contenders) {
        const auto search =
            contender.run ? contender.run->findings->search() : searchAmong(searches_, contender.settings);
        if (search && !searchAmong(inUse, contender.settings)) {
            inUse.push_back(search);
        }
    }
    return inUse;
}

void RunList::reset(std::shared_ptr<const Input> input, Searches searches)
{
    racing_.cancel();
    comparison_ = {std::move(input)};
    places_.clear();
    liveAndKept_.reset();
    live_.clear();
    stopped_.clear();
    searches_ = std::move(searches);
    announce();
}

void RunList::replaceInput(std::shared_ptr<const Input> input, const std::shared_ptr<const Run>& ready)
{
    racing_.cancel();
    measuring_.cancel();
    const bool samePixels = &input->illustration()->colors() == &comparison_.input->illustration()->colors();
    const bool sameSearches = input->sharesSearchesWith(*comparison_.input);
    if (!sameSearches || comparison_.hasCentres()) {
        searches_ = searchesInUse();
    }
    matte_.reset();
    if (!sameSearches) {
        for (const auto& search : std::exchange(searches_, {})) {
            if (search->clustering.stopped &&
                !std::ranges::contains(stopped_, std::pair(comparison_.input->subject(), search))) {
                stopped_.emplace_back(comparison_.input->subject(), search);
            }
        }
        for (const auto& [subject, search] : stopped_) {
            searches_.insert(searches_.begin(), subject == input->subject() ? 1 : 0, search);
        }
    }
    comparison_.input = std::move(input);
    for (std::size_t index = 0; index < size(); ++index) {
        Contender& contender = comparison_.contenders[index];
        places_[index] = {
            .id = places_[index].id,
            .earlier = {nullptr, contender.run && samePixels ? contender.run->findings : nullptr}};
        contender = {.settings = contender.settings,
                     .kept = contender.kept,
                     .classes = sameSearches ? contender.classes : std::nullopt};
    }
    offer(ready);
}

void RunList::offer(const std::shared_ptr<const Run>& ready)
{
    if (ready && size() == 1) {
        remember(*ready);
        comparison_.finish(0, ready);
    }
    liveAndKept_.reset();
}

void RunList::follow(const Project& project)
{
    const std::pair wanted(project.liveRuns(), project.shownKeptRuns());
    const bool afresh = std::exchange(afresh_, false);
    comparison_.follow(project);
    if (std::exchange(liveAndKept_, wanted) != wanted || afresh) {
        arrange(wanted.first, wanted.second, afresh);
        start();
    }
    announce();
}

void RunList::arrange(const std::vector<Settings>& live, const std::vector<Settings>& kept, bool afresh)
{
    std::vector<Settings> wanted = kept;
    std::ranges::copy_if(live, std::back_inserter(wanted),
                         [&](const Settings& each) { return !std::ranges::contains(kept, each); });
    const std::vector<std::size_t> indices = placesFor(wanted);
    // A change of the settings selects the run that shows it.
    if (live.size() == 1 && (afresh || live != live_)) {
        comparison_.select(indices[std::ranges::find(wanted, live.front()) - wanted.begin()]);
    }
    live_ = live;
    for (std::size_t number = 0; number < wanted.size(); ++number) {
        Contender& contender = comparison_.contenders[indices[number]];
        contender.kept = number < kept.size();
        if (contender.run && contender.settings == wanted[number] && (contender.kept || !afresh)) {
            comparison_.showClasses(indices[number], contender.run->partition);
        } else {
            enter(indices[number], wanted[number], afresh && !contender.kept);
        }
    }
    for (std::size_t index = size(); index-- > 0;) {
        if (!std::ranges::contains(indices, index)) {
            erase(index);
        }
    }
}

/// For each the place that has those very settings, else one of the same algorithm, else any, else a new one.
std::vector<std::size_t> RunList::placesFor(const std::vector<Settings>& wanted)
{
    using Fits = bool (*)(const Settings&, const Settings&);
    constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
    std::vector<std::size_t> indices(wanted.size(), none);
    for (const Fits fits :
         std::array<Fits, 3>{[](const Settings& a, const Settings& b) { return a == b; },
                             [](const Settings& a, const Settings& b) { return a.title() == b.title(); },
                             [](const Settings& /*a*/, const Settings& /*b*/) { return true; }}) {
        for (std::size_t number = 0; number < wanted.size(); ++number) {
            for (std::size_t index = 0; index < size() && indices[number] == none; ++index) {
                if (!std::ranges::contains(indices, index) &&
                    fits(comparison_.contenders[index].settings, wanted[number])) {
                    indices[number] = index;
                }
            }
        }
    }
    for (std::size_t number = 0; number < wanted.size(); ++number) {
        if (indices[number] == none) {
            indices[number] = size();
            places_.push_back({++lastId_});
            comparison_.contenders.push_back({wanted[number]});
        }
    }
    return indices;
}

void RunList::enter(std::size_t index, const Settings& settings, bool afresh)
{
    Place& place = places_[index];
    Contender& contender = comparison_.contenders[index];
    place.before = place.before ? place.before : contender.run;
    place.progress = 0;
    const auto findings = contender.run ? contender.run->findings : place.earlier.findings;
    place.earlier = afresh ? EarlierWork() : EarlierWork{searchAmong(searches_, settings), findings};

    // The old picture stays until there is a new one.
    contender = {.settings = settings,
                 .kept = contender.kept,
                 .classes = contender.classes,
                 .legend = contender.legend};
    const PhotoInput* photo = comparison_.input->asPhoto();
    if (place.before && photo != nullptr && !afresh) {
        if (const auto glimpse = photo->glimpse(*place.before->findings, settings)) {
            comparison_.showClasses(index, *glimpse);
        }
    }
}

void RunList::erase(std::size_t index)
{
    places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(index));
    comparison_.contenders.erase(comparison_.contenders.begin() + static_cast<std::ptrdiff_t>(index));
    if (comparison_.selected >= index && comparison_.selected > 0) {
        --comparison_.selected;
        comparison_.select(comparison_.selected);
    }
}

void RunList::start()
{
    std::vector<RaceEntry> entries;
    for (std::size_t index = 0; index < size(); ++index) {
        if (const Contender& contender = comparison_.contenders[index]; !contender.run) {
            entries.push_back({places_[index].id, contender.settings, places_[index].earlier});
        }
    }
    if (entries.empty()) {
        racing_.cancel();
        return;
    }
    stop_ = {};
    racing_.replace([this, entries, input = comparison_.input, stop = stop_.get_token()](const Job& job) {
        raceLive(job, *input, entries, stop, std::bind_front(&RunList::advance, this),
                 std::bind_front(&RunList::finish, this));
    });
}

void RunList::advance(int id, const Glimpse& glimpse)
{
    if (const auto index = indexOf(id)) {
        places_[*index].progress = glimpse.progress;
        Contender& contender = comparison_.contenders[*index];
        contender.liveTrace = glimpse.trace;
        if (glimpse.preview) {
            contender.classes = glimpse.preview;
            contender.legend = {};
            comparison_.update();
        }
        Q_EMIT changed();
    }
}

void RunList::remember(const Run& run)
{
    if (const auto search = run.findings->search()) {
        constexpr std::size_t maxSearches = 64;
        std::erase(searches_, searchAmong(searches_, run.settings));
        searches_.insert(searches_.begin(), search);
        searches_.resize(std::min(searches_.size(), maxSearches));
    }
}

void RunList::finish(int id, const std::shared_ptr<const Run>& run)
{
    remember(*run);
    if (const auto index = indexOf(id)) {
        places_[*index].progress = 1;
        comparison_.finish(*index, run);
        announce();
    }
}

bool RunList::cancel()
{
    return running() && goBack(true);
}

/// A run that is being made anew for another area has nothing to go back to. With `othersGoOn` it is finished
/// all the same if it is kept, or needs no search.
bool RunList::goBack(bool othersGoOn)
{
    racing_.cancel();
    bool wentBack = false;
    for (std::size_t index = size(); index-- > 0;) {
        const Contender& contender = comparison_.contenders[index];
        const bool needsNoSearch =
            places_[index].earlier.search || contender.settings.find<Clusters>() == nullptr;
        const bool goesOn = othersGoOn && (contender.kept || needsNoSearch);
        if (places_[index].before && !contender.kept) {
            comparison_.finish(index, places_[index].before);
            wentBack = true;
        } else if (!contender.run && !goesOn) {
            erase(index);
        }
    }
    wentBack = wentBack || (size() > 0 && comparison_.isFinished());
    start();
    return wentBack;
}

void RunList::select(std::size_t index)
{
    if (index != comparison_.selected) {
        comparison_.select(index);
        comparison_.update();
        measure();
        Q_EMIT changed();
    }
}

void RunList::select(const Settings& settings)
{
    const auto found = std::ranges::find(comparison_.contenders, settings, &Contender::settings);
    if (found != comparison_.contenders.end()) {
        select(found - comparison_.contenders.begin());
    }
}

void RunList::remove(std::size_t index)
{
    const bool wasUnderWay = !comparison_.contenders[index].run;
    erase(index);
    if (wasUnderWay) {
        start();
    }
    announce();
}

void RunList::replay(std::size_t index, std::size_t point)
{
    const Contender& contender = comparison_.contenders[index];
    if (!contender.run || point >= contender.trace().size() || contender.trace()[point].centres.empty()) {
        return;
    }
    replaying_.replace([this, id = places_[index].id, input = comparison_.input, space = contender.features(),
                        moment = contender.trace()[point]](const Job& job) {
        job.post([this, shown = Replay{id, moment, input->preview(space, moment.centres)}] {
            replay_ = shown;
            Q_EMIT scenesChanged();
        });
    });
}

void RunList::endReplay()
{
    replaying_.cancel();
    if (std::exchange(replay_, std::nullopt)) {
        Q_EMIT scenesChanged();
    }
}

void RunList::showWetPaint(const std::optional<PaintLayer>& paint)
{
    if (std::exchange(wetPaint_, paint) != paint) {
        Q_EMIT scenesChanged();
    }
}

void RunList::showHint(const Scene::Hint& hint)
{
    if (std::exchange(hint_, hint) != hint) {
        Q_EMIT scenesChanged();
    }
}

void RunList::showMatte(const std::shared_ptr<const Matte>& matte)
{
    if (std::exchange(matte_, matte) != matte) {
        Q_EMIT scenesChanged();
    }
}

void RunList::showCount(const std::shared_ptr<const Count>& count, std::uint32_t marked)
{
    comparison_.lastCount = count;
    markedObject_ = marked;
    Q_EMIT scenesChanged();
}

const Count* RunList::shownCount() const
{
    const Count* count = comparison_.countPlan ? comparison_.lastCount.get() : nullptr;
    return count != nullptr && count->task.photo == comparison_.picture() ? count : nullptr;
}

Scene RunList::scene(std::size_t index, const ViewOptions& options) const
{
    if (!replay_ || replay_->id != places_[index].id) {
        Scene scene = comparison_.scene(index, options);
        if (index == comparison_.selected && selected()->legend.ofRegions && options.view != View::OneClass) {
            scene.selected = selected()->legend.selected;
        }
        if (comparison_.isOfObjects()) {
            scene.tintsSelected = false;
            scene.hint = hint_;
            scene.matte = matte_;
        }
        scene.showsStrokes = comparison_.contenders[index].settings.find<Teaching>() != nullptr &&
                             scene.view != View::OneClass && !comparison_.countPlan;
        if (index == comparison_.selected && wetPaint_ && scene.classes) {
            scene.classes = scene.classes->withPaint(*wetPaint_);
        }
        if (comparison_.countsWhatStandsOut()) {
            scene = {scene.photo};
        }
        if (shownCount() != nullptr && index == comparison_.selected) {
            scene.objects = {shownCount()->objects, markedObject_};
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
            place = {place.id, 1};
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
    if (size() == 0 || !comparison_.isFinished()) {
        return;
    }
    if (size() == 1 && comparison_.truths().empty() && !isFidelityShown_ &&
        !hasExactOptimum(*comparison_.input, *selected())) {
        return;
    }
    measuring_.replace(
        [this, comparison = comparison_, withFidelity = isFidelityShown_](const Job& job) mutable {
            const auto show = [&] {
                job.post([this, measured = comparison.contenders] {
                    comparison_.contenders = measured;
                    Q_EMIT changed();
                });
            };
            std::this_thread::sleep_for(std::chrono::milliseconds(20)); // The pictures get the cores first.
            comparison.measure(job.cancel);
            for (Contender& contender : comparison.contenders) {
                addOptimum(contender, *comparison.input, job.cancel);
            }
            show();
            for (Contender& contender : comparison.contenders) {
                if (withFidelity && !contender.fidelity) {
                    addFidelity(contender, *comparison.input, job.cancel);
                    show();
                }
            }
        });
}

void RunList::setFidelityShown(bool shown)
{
    if (!std::exchange(isFidelityShown_, shown) && shown) {
        measure();
    }
}

} // namespace swarmseg
