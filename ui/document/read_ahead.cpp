#include "ui/document/read_ahead.h"

#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"

namespace swarmseg {
namespace {

/// Beyond this, three photos at once would take too much memory.
constexpr std::int64_t maxPixelsAhead = 60'000'000;
/// A longer run is not worth making for a photo that may never be looked at.
constexpr double maxMillisecondsAhead = 300;

bool wasQuick(const Run* run)
{
    return run != nullptr && run->ownMilliseconds() < maxMillisecondsAhead &&
           (run->search() == nullptr || !run->search()->clustering.stopped);
}

Path fileOfReady(const ReadyPhoto& photo)
{
    return photo.input->file();
}

} // namespace

ReadyPhoto ReadyPhoto::of(const Project& project, const std::vector<ReadyPhoto>& ready,
                          const std::stop_token& cancel)
{
    ProjectPhoto photo = *project.photo();
    const auto found = std::ranges::find(ready, fileOf(photo), fileOfReady);
    const Input* earlier = found != ready.end() ? found->input.get() : nullptr;
    if (auto* file = std::get_if<LinkedFile>(&photo.source); file != nullptr && file->checksum.empty()) {
        if (std::error_code ignored; !std::filesystem::exists(file->path, ignored)) {
            throw BrokenLink(*file, false);
        }
        file->checksum = earlier != nullptr
                             ? std::get<LinkedFile>(earlier->asPhoto()->marked().source).checksum
                             : checksumOf(file->path);
    }
    return earlier != nullptr && earlier->subject() == Subject(photo)
               ? *found
               : ReadyPhoto{openToShow(photo, earlier, cancel)};
}

ReadAhead::ReadAhead(const Document& document) : document_(document), soon_(30, [this] { start(); })
{
    connect(&document_, &Document::opened, this, [this] {
        reading_.cancel();
        ready_.clear();
        wanted_ = {};
    });
    connect(&document_, &Document::changed, this, &ReadAhead::follow);
    connect(&document_.runs(), &RunList::busyChanged, this, &ReadAhead::follow);
}

std::vector<ReadyPhoto> ReadAhead::photos() const
{
    const Contender* selected = document_.runs().selected();
    std::vector<ReadyPhoto> all{
        {document_.runs().comparison().input, selected != nullptr ? selected->run : nullptr}};
    all.append_range(ready_);
    return all;
}

void ReadAhead::keep(const ReadyPhoto& photo)
{
    const auto same = std::ranges::find(ready_, fileOfReady(photo), fileOfReady);
    (same != ready_.end() ? *same : ready_.emplace_back()) = photo;
    constexpr std::size_t maxKept = 4; // The keys may go on faster than `start` gets to clear up.
    if (ready_.size() > maxKept) {
        ready_.erase(ready_.begin());
    }
}

void ReadAhead::follow()
{
    if (!document_.runs().running()) {
        soon_.request(); // A moment later, so that the picture is drawn first.
    } else if (reading_.busy()) {
        reading_.cancel();
        wanted_ = {};
    }
}

void ReadAhead::start()
{
    const Project& project = document_.project();
    if (document_.runs().running() || !document_.isInputCurrent() || project.photo() == nullptr) {
        return;
    }
    const Photo& open = *document_.input()->illustration();
    std::vector<std::size_t> neighbours;
    std::vector<Path> files;
    for (const std::size_t index : {project.photoIndex + 1, project.photoIndex - 1}) {
        if (index < photoCount(project) && std::int64_t{open.width()} * open.height() <= maxPixelsAhead) {
            neighbours.push_back(index);
            files.push_back(fileOf(photoAt(project, index)->photo));
        }
    }
    const bool runs = document_.runs().size() == 1 && wasQuick(document_.runs().selected()->run.get()) &&
                      !needsFixingToMoveOn(project);
    if (std::exchange(wanted_, {files, project.settings}) == std::pair(files, project.settings) &&
        ready_.size() <= files.size()) {
        return;
    }
    // The job holds on to those that are dropped here, so that their memory is not freed on this thread.
    reading_.replace([this, project, neighbours, runs, ready = ready_,
                      left = document_.runs().comparison().input](const Job& job) {
        for (const std::size_t index : neighbours) {
            Project next = project;
            turnToPhoto(next, index, left->asPhoto());
            ReadyPhoto photo = ReadyPhoto::of(next, ready, job.cancel);
            job.post([this, photo] { keep(photo); });
            if (const Settings settings = next.withMarks(next.settings);
                runs && (!photo.run || photo.run->settings != settings)) {
                photo.run = std::make_shared<Run>(photo.input->segment(settings, {job.cancel}, {}));
                job.post([this, photo] { keep(photo); });
            }
        }
    });
    std::erase_if(ready_,
                  [&](const ReadyPhoto& photo) { return !std::ranges::contains(files, fileOfReady(photo)); });
}

} // namespace swarmseg
