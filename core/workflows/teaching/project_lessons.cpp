#include "core/workflows/teaching/project_lessons.h"

#include "core/engine/classes/class_editor.h"
#include "core/engine/teaching/model_scores.h"
#include "core/formats/classes/reading_json.h"
#include "core/workflows/project/project_photos.h"

#include <ranges>

namespace swarmseg {
namespace {

/// One page with its marks, read as the open photo is and without areas.
struct PaintedPage {
    ProjectPhoto photo;
    Corrections marks;
};

std::vector<PaintedPage> paintedPagesOf(const Project& project, const PhotoInput& open)
{
    const BandUse bands = open.bandsForRecipe();
    std::vector<PaintedPage> pages;
    for (const Shared<PhotoEntry>& entry : photosOf(project)) {
        for (const auto& [page, marks] : entry->corrections) {
            if (marks.hasClasses()) {
                pages.push_back({{.source = entry->photo.source, .bands = bands, .page = page}, marks});
            }
        }
    }
    return pages;
}

/// Not of the file's name, so a project may move.
Key keyOfPage(const ProjectPhoto& photo, const Corrections& marks)
{
    QJsonObject reading;
    addBandUse(reading, photo.bands);
    const auto* file = std::get_if<LinkedFile>(&photo.source);
    KeyBuilder key('l');
    for (const char letter : toText(reading) + (file != nullptr ? file->checksum : "")) {
        key.add(letter);
    }
    key.add(photo.page);
    for (const Shared<Stroke>& stroke : marks.strokes()) {
        key.add(stroke->id.value_or(ClassGrid::unseen)).add(stroke->diameter).add(stroke->path.size());
        for (const Corner corner : stroke->path) {
            key.add(corner.x).add(corner.y);
        }
    }
    // A start has many points, and they change only by whole classes.
    const std::vector<ClassId>& points = marks.start().points;
    std::uint64_t weightedSum = 0;
    for (std::size_t point = 0; point < points.size(); ++point) {
        weightedSum += point * points[point];
    }
    return key.add(weightedSum).key();
}

} // namespace

Key keyOfStrokes(const Project& project, const PhotoInput& open)
{
    KeyBuilder key('s');
    key.add(static_cast<int>(project.settings.find<TeachingOptions>()->light));
    const std::vector<PaintedPage> pages = paintedPagesOf(project, open);
    for (const auto& [photo, marks] : pages) {
        key.add(keyOfPage(photo, marks));
    }
    return pages.empty() ? 0 : key.key();
}

bool lagsBehindStrokes(const Project& project, const Input& open)
{
    const auto* teaching = project.settings.find<Teaching>();
    return teaching != nullptr && teaching->learntFrom != keyOfStrokes(project, *open.asPhoto());
}

void takeModel(Project& project, const TaughtModel& model, Key learntFrom)
{
    Teaching& teaching = *project.settings.find<Teaching>();
    teaching.base.model = model;
    teaching.learntFrom = learntFrom;
    for (std::size_t index = 0; const Key key : teaching.base.keys()) {
        project.classes.classOfUnit[key] = model.classes[index++];
    }
}

bool catchUpOnStrokes(Project& project, const Input& open, const std::stop_token& cancel)
{
    const bool lags = lagsBehindStrokes(project, open);
    if (lags) {
        const Lessons lessons = LessonStore().lessonsOf(project, *open.asPhoto(), cancel);
        takeModel(project, learn(lessons, project.settings.find<TeachingOptions>()->light, cancel),
                  keyOfStrokes(project, *open.asPhoto()));
    }
    if (const auto* teaching = project.settings.find<Teaching>()) {
        const TaughtModel& model = *teaching->base.model;
        if (model.isEmpty()) {
            throw Failure(nothingTaughtMessage);
        }
        if (const std::string misfit = model.misfitOn(Channels::of(open.asPhoto()->photo()));
            !misfit.empty()) {
            throw Failure("segment", open.file().empty() ? "the picture" : open.file(), misfit);
        }
    }
    return lags;
}

void startTeachingFrom(Project& project, const Partition& partition)
{
    Legend legend = project.classes.legendOf(partition);
    for (const ShownClass& shown : legend.classes) {
        legend.selected.insert(legend.selected.end(), shown.size > 0 ? 1 : 0, shown.id);
    }
    if (legend.selected.size() > TaughtModel::maxClasses) {
        throw InvalidSetting("At most " + std::to_string(TaughtModel::maxClasses) +
                             " classes can be taught, but there are " +
                             std::to_string(legend.selected.size()) + ". Lower k or Detail, or merge some.");
    }
    ClassEditor(project.classes, project.selection, partition, legend).keep();
    project.selection = {};
    ClassGrid start = ClassGrid::over(partition.labels.width(), partition.labels.height());
    start.points = start.sample(legend.labelsWithLeftOut(partition));
    project.corrections[project.photo()->page].setStart(start);
    const auto* last = project.lastUsed<Teaching>();
    project.switchTo(Teaching{.options = last != nullptr ? last->options : TeachingOptions()});
}

std::shared_ptr<const Lesson> LessonStore::lessonOf(const ProjectPhoto& photo, const Corrections& marks,
                                                    int quota, const PhotoInput& open,
                                                    const std::stop_token& cancel)
{
    const std::pair place(fileOf(photo), photo.page);
    const Key key = KeyBuilder('q').add(keyOfPage(photo, marks)).add(quota).key();
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = lessons_.find(place); known != lessons_.end() && known->second.first == key) {
            return known->second.second;
        }
    }
    const PhotoInput input(photo, &open, cancel);
    const auto lesson = std::make_shared<const Lesson>(
        Lesson::of(*input.whole().description(cancel), marks.paint(), marks.start(), quota));
    const std::scoped_lock lock(mutex_);
    lessons_[place] = {key, lesson};
    return lesson;
}

Lessons LessonStore::lessonsOf(const Project& project, const PhotoInput& open, const std::stop_token& cancel)
{
    const std::vector<PaintedPage> pages = paintedPagesOf(project, open);
    std::map<std::pair<bool, int>, Lessons> byChannels;
    for (const auto& [photo, marks] : pages) {
        const auto lesson = lessonOf(photo, marks, Lesson::quotaAmong(pages.size()), open, cancel);
        if (!lesson->examples.empty()) {
            byChannels[{lesson->channels.isColor, lesson->channels.count}].push_back(lesson);
        }
    }
    Lessons most;
    for (const auto& [channels, lessons] : byChannels) { // Colour comes last, and so wins a tie.
        most = lessons.size() >= most.size() ? lessons : most;
    }
    return most;
}

std::optional<std::size_t> LessonStore::mostDoubtfulPhoto(const Project& project, const PhotoInput& open,
                                                          const std::stop_token& cancel)
{
    const TaughtModel& model = *project.settings.find<Taught>()->model;
    const PhotoEntries photos = photosOf(project);
    std::optional<std::size_t> found;
    double highest = -1;
    for (std::size_t index = 0; index < photos.size() && !model.isEmpty();
         index += (photos.size() - 1) / maxSurveyed + 1) {
        if (index == project.photoIndex ||
            std::ranges::any_of(photos[index]->corrections | std::views::values, &Corrections::hasClasses)) {
            continue;
        }
        throwIfCancelled(cancel);
        try {
            const ProjectPhoto photo{.source = photos[index]->photo.source, .bands = open.bandsForRecipe()};
            const auto lesson = lessonOf(photo, {}, Lesson::quotaAmong(1), open, cancel);
            const double doubt = lesson->channels == model.channels ? meanDoubt(model, lesson->anywhere) : -1;
            found = doubt > highest ? index : found;
            highest = std::max(highest, doubt);
        } catch (const Failure&) { // Going to that photo will say why.
            continue;
        }
    }
    return found;
}

} // namespace swarmseg
