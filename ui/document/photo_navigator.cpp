#include "ui/document/photo_navigator.h"

#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "ui/widgets/text.h"

namespace swarmseg {
namespace {

/// Beyond this, three photos at once would take too much memory.
constexpr std::int64_t maxPrefetchedPixels = 60'000'000;

/// Reads the project's open photo unless it is among `ready`. Its subject has a checksum, for the marks to
/// come.
std::shared_ptr<const Input> inputOf(const Project& project,
                                     const std::vector<std::shared_ptr<const Input>>& ready,
                                     const std::stop_token& cancel)
{
    ProjectPhoto photo = *project.photo();
    const auto found = std::ranges::find(ready, fileOf(photo), &Input::file);
    const Input* earlier = found != ready.end() ? found->get() : nullptr;
    if (auto* file = std::get_if<LinkedFile>(&photo.source); file != nullptr && file->checksum.empty()) {
        file->checksum = earlier != nullptr
                             ? std::get<LinkedFile>(earlier->asPhoto()->marked().source).checksum
                             : checksumOf(file->path);
    }
    return earlier != nullptr && earlier->subject() == Subject(photo) ? *found
                                                                      : openToShow(photo, earlier, cancel);
}

} // namespace

PhotoNavigator::PhotoNavigator(Document& document) : document_(document)
{
    for (const Jobs* jobs : {&turning_, &adding_}) {
        connect(jobs, &Jobs::failed, this, &PhotoNavigator::failed);
    }
    connect(&document_, &Document::opened, this, [this] {
        turning_.cancel();
        adding_.cancel();
        prefetching_.cancel();
        nearby_.clear();
        prefetched_.clear();
    });
    connect(&document_, &Document::changed, this, [this] {
        if (!turning_.busy()) {
            want(document_.project().photoIndex);
        }
    });
    connect(&document_.runs(), &RunList::busyChanged, this, &PhotoNavigator::prefetch);
    connect(&document_, &Document::changed, this, &PhotoNavigator::prefetch);
}

void PhotoNavigator::want(std::size_t index)
{
    if (std::exchange(wanted_, index) != index) {
        Q_EMIT wantedChanged();
    }
}

void PhotoNavigator::turnTo(std::size_t index)
{
    if (index >= photoCount(document_.project())) {
        return;
    }
    want(index);
    if (index == document_.project().photoIndex) {
        turning_.cancel();
        return;
    }
    const auto edit = [index](Project& project) {
        turnToPhoto(project, std::min(index, photoCount(project) - 1));
    };
    start({tr("go to another photo"), edit, false, "photo"});
}

void PhotoNavigator::turnAsMeasured(const Path& file)
{
    const auto edit = [file](Project& project) {
        if (!indexOfPhoto(project, file)) {
            addPhotos(project, newPhotosAmong({file}, project));
        }
        if (const auto index = indexOfPhoto(project, file); index && index != project.photoIndex) {
            const int page = project.photo()->page;
            turnToPhoto(project, *index);
            project.photo()->page = page;
        }
    };
    start({tr("go to another photo"), edit, true});
}

void PhotoNavigator::remove(std::size_t index)
{
    const std::size_t count = photoCount(document_.project());
    if (count < 2 || index >= count) {
        return;
    }
    turning_.cancel();
    if (index != document_.project().photoIndex) {
        document_.change(tr("remove the photo"), [index](Project& project) { removePhoto(project, index); });
        return;
    }
    start({tr("remove the photo"), [file = fileOf(document_.project().subject)](Project& project) {
               if (const std::size_t gone = project.photoIndex;
                   fileOf(project.subject) == file && photoCount(project) > 1) {
                   turnToPhoto(project, gone + 1 < photoCount(project) ? gone + 1 : gone - 1);
                   removePhoto(project, gone);
               }
           }});
}

void PhotoNavigator::start(const Turn& turn)
{
    const auto open = document_.runs().comparison().input;
    Inputs ready = nearby_;
    ready.insert(ready.begin(), open);
    turning_.replace([=, this, saved = document_.snapshot(), origin = document_.origin()](const Job& job) {
        const bool fixes = needsFixingToMoveOn(saved.project) ||
                           (turn.fixesAnySearch && saved.project.settings.find<Clusters>() != nullptr);
        const auto fixing =
            fixes ? std::optional(ClassFixing::of(saved, open.get(), job.cancel)) : std::nullopt;
        Project next = saved.project;
        if (fixing) {
            fixing->applyTo(next);
        }
        turn.edit(next);
        std::shared_ptr<const Input> input;
        try {
            input = inputOf(next, ready, job.cancel);
        } catch (const BrokenLink& broken) {
            job.post([=, this, link = broken.file, hasChanged = broken.changed] {
                Q_EMIT document_.linkBroken({next, next.settings}, origin, link, hasChanged);
            });
            return;
        }
        next.subject = input->subject();
        job.post([=, this] {
            if (document_.project() != saved.project) { // It was edited meanwhile, and that must not be lost.
                start(turn);
                return;
            }
            nearby_ = ready;
            document_.change(turn.what, {[&](Project& project) { project = next; }, input},
                             fixing ? "" : turn.mergeKey);
            want(next.photoIndex);
            Q_EMIT turned();
            if (fixing) {
                Q_EMIT classesFixed(fixing->trial.differingShare > 0 ? toQString(fixing->trial.difference())
                                                                     : QString());
            }
        });
    });
}

void PhotoNavigator::add(const std::vector<Path>& places)
{
    adding_.add([this, places, project = document_.project()](const Job& job) {
        const PhotoList list = listPhotos(places);
        job.post(
            [this, places, list, known = photoCount(project), photos = newPhotosAmong(list.photos, project)] {
                if (photoCount(document_.project()) != known) {
                    add(places);
                    return;
                }
                turning_.cancel();
                document_.change(tr("add the photos"), [&](Project& edited) {
                    addPhotos(edited, photos);
                    edited.batch.photos.clear(); // The batch is of the project's photos from now on.
                });
                Q_EMIT added(static_cast<int>(photos.size()), list.skipped);
            });
    });
}

/// Only while no run is under way, which would have to share the cores.
void PhotoNavigator::prefetch()
{
    const Project& project = document_.project();
    if (document_.runs().running() || !document_.isInputCurrent() || project.photo() == nullptr) {
        return;
    }
    const Photo& photo = *document_.input()->illustration();
    std::vector<std::size_t> neighbours;
    std::vector<Path> files;
    for (const std::size_t index : {project.photoIndex + 1, project.photoIndex - 1}) {
        if (index < photoCount(project) &&
            std::int64_t{photo.width()} * photo.height() <= maxPrefetchedPixels) {
            neighbours.push_back(index);
            files.push_back(fileOf(photoAt(project, index)->photo));
        }
    }
    if (std::exchange(prefetched_, files) == files) {
        return;
    }
    std::erase_if(nearby_, [&](const auto& input) { return std::ranges::count(files, input->file()) == 0; });
    prefetching_.replace([this, project, neighbours, ready = nearby_](const Job& job) {
        for (const std::size_t index : neighbours) {
            Project next = project;
            turnToPhoto(next, index);
            job.post([this, input = inputOf(next, ready, job.cancel)] {
                std::erase_if(nearby_, [&](const auto& other) { return other->file() == input->file(); });
                nearby_.push_back(input);
            });
        }
    });
}

} // namespace swarmseg
