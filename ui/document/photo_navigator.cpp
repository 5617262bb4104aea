#include "ui/document/photo_navigator.h"

#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "ui/widgets/text.h"

#include <thread>

namespace swarmseg {

PhotoNavigator::PhotoNavigator(Document& document) : document_(document), ahead_(document)
{
    for (const Jobs* jobs : {&turning_, &adding_}) {
        connect(jobs, &Jobs::failed, this, &PhotoNavigator::failed);
    }
    connect(&document_, &Document::opened, this, &PhotoNavigator::cancel);
    connect(&document_, &Document::changed, this, [this] {
        if (!turning_.busy()) {
            want(document_.project().photoIndex);
        }
    });
}

void PhotoNavigator::want(std::size_t index)
{
    if (std::exchange(wanted_, index) != index) {
        Q_EMIT wantedChanged();
    }
}

void PhotoNavigator::cancel()
{
    turning_.cancel();
    adding_.cancel();
    want(document_.project().photoIndex);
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
    const auto edit = [index](Project& project, const PhotoInput* open) {
        turnToPhoto(project, std::min(index, photoCount(project) - 1), open);
    };
    start({tr("go to another photo"), edit, false, "photo"});
}

void PhotoNavigator::turnAsMeasured(const Path& file)
{
    const auto edit = [file](Project& project, const PhotoInput* open) {
        if (!indexOfPhoto(project, file)) {
            addPhotos(project, newPhotosAmong({file}, project));
        }
        if (const auto index = indexOfPhoto(project, file); index && index != project.photoIndex) {
            const int page = project.photo()->page;
            turnToPhoto(project, *index, open);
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
    start({tr("remove the photo"),
           [file = fileOf(document_.project().subject)](Project& project, const PhotoInput* open) {
               if (const std::size_t gone = project.photoIndex;
                   fileOf(project.subject) == file && photoCount(project) > 1) {
                   turnToPhoto(project, gone + 1 < photoCount(project) ? gone + 1 : gone - 1, open);
                   removePhoto(project, gone);
               }
           }});
}

void PhotoNavigator::finish(const Turn& turn, const Project& next, const ReadyPhoto& photo,
                            const ClassFixing* fixing)
{
    document_.change(
        turn.what,
        {.edit = [&](Project& project) { project = next; }, .input = photo.input, .run = photo.run},
        fixing != nullptr ? "" : turn.mergeKey);
    want(next.photoIndex);
    Q_EMIT turned();
    if (fixing != nullptr) {
        Q_EMIT classesFixed(fixing->trial.differingShare > 0 ? toQString(fixing->trial.difference())
                                                             : QString());
    }
}

void PhotoNavigator::start(const Turn& turn)
{
    turning_.replace([=, this, ready = ahead_.photos(), saved = document_.snapshot(),
                      origin = document_.origin()](const Job& job) {
        // An edit that is still being prepared belongs to the photo that is being left.
        while (job.ask([this] { return document_.loading(); })) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        const Input& open = *ready.front().input;
        if (open.subject() != saved.project.subject) {
            job.post([=, this] { document_.isInputCurrent() ? start(turn) : cancel(); });
            return;
        }
        const bool fixes = needsFixingToMoveOn(saved.project) ||
                           (turn.fixesAnySearch && saved.project.settings.find<Clusters>() != nullptr);
        const auto fixing = fixes ? std::optional(ClassFixing::of(saved, &open, job.cancel)) : std::nullopt;
        Project next = saved.project;
        if (fixing) {
            fixing->applyTo(next);
        }
        turn.edit(next, open.asPhoto());
        ReadyPhoto photo;
        try {
            photo = ReadyPhoto::of(next, ready, job.cancel);
        } catch (const BrokenLink& broken) {
            job.post([=, this, link = broken.file, hasChanged = broken.changed] {
                Q_EMIT document_.linkBroken({next, next.settings}, origin, link, hasChanged);
            });
            return;
        }
        next.subject = photo.input->subject();
        job.post([=, this] {
            if (document_.project() != saved.project) { // It was edited meanwhile, and that must not be lost.
                start(turn);
                return;
            }
            ahead_.keep(ready.front());
            finish(turn, next, photo, fixing ? &*fixing : nullptr);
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
                    edited.batch.followPhotos(places);
                });
                Q_EMIT added(static_cast<int>(photos.size()), list.skipped);
            });
    });
}

} // namespace swarmseg
