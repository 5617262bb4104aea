#pragma once

#include "core/engine/teaching/learning.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project.h"

#include <map>
#include <mutex>

namespace swarmseg {

// In each of these the project's method is `Teaching`, unless it says otherwise, and `open` is its input.

/// Stands for all that the model depends on: the strokes, their photos and the options. It reads no file.
Key keyOfStrokes(const Project& project, const PhotoInput& open);
/// Whether the project teaches, and its model is not that of its strokes.
bool lagsBehindStrokes(const Project& project, const Input& open);
/// Gives it the model that was learnt from the strokes of that key.
void takeModel(Project& project, const TaughtModel& model, Key learntFrom);
/// For any project. True if it had to learn, which reads every photo that has strokes. Throws `Failure` if
/// it teaches, but its open photo gets no classes.
bool catchUpOnStrokes(Project& project, const Input& open, const std::stop_token& cancel = {});

/// For any project with classes: makes those of a run on its open photo last, and teaches from them on.
/// Throws `InvalidSetting` if they are too many.
void startTeachingFrom(Project& project, const Partition& partition);

/// Remembers what it has read of a project's photos, so that a stroke reads none again. Safe to use from
/// several threads.
class LessonStore {
public:
    /// At most this many photos are looked at for the next one to paint, evenly spread.
    static constexpr std::size_t maxSurveyed = 200;

    /// Those of the pages that have strokes. If their channels differ, as of colour and grey, only those
    /// of the commonest kind. Throws `Failure`.
    Lessons lessonsOf(const Project& project, const PhotoInput& open, const std::stop_token& cancel);

    /// The index of the photo without strokes that the model is least sure of, apart from the open one. It
    /// passes over those that it cannot read or label.
    std::optional<std::size_t> mostDoubtfulPhoto(const Project& project, const PhotoInput& open,
                                                 const std::stop_token& cancel);

private:
    std::shared_ptr<const Lesson> lessonOf(const ProjectPhoto& photo, const Corrections& marks, int quota,
                                           const PhotoInput& open, const std::stop_token& cancel);

    std::mutex mutex_;
    /// By file and page, each with the key of what it was made from.
    std::map<std::pair<Path, int>, std::pair<Key, std::shared_ptr<const Lesson>>> lessons_;
};

} // namespace swarmseg
