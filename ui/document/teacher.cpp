#include "ui/document/teacher.h"

#include "core/workflows/project/project_photos.h"

#include <thread>

namespace swarmseg {

Teacher::Teacher(Document& document, ViewState& view) : document_(document), view_(view)
{
    connect(&document_, &Document::opened, this, [this] {
        forgetReview();
        learning_.cancel();
        store_ = std::make_shared<LessonStore>();
        beingLearnt_.reset();
        obstacle_.clear();
        reviewed_.reset();
    });
    connect(&document_, &Document::changed, this, &Teacher::followTask);
    connect(&document_, &Document::changed, this, &Teacher::follow);
    connect(&learning_, &Jobs::failed, this, [this](const QString& message) {
        obstacle_ = message;
        Q_EMIT document_.failed(message);
        Q_EMIT changed();
    });
    for (const Jobs* jobs : {&learning_, &reviewing_}) {
        connect(jobs, &Jobs::busyChanged, this, &Teacher::changed);
    }
}

void Teacher::cancelLearning()
{
    obstacle_ = tr("Learning was cancelled. It begins again with the next stroke.");
    learning_.cancel();
}

void Teacher::followTask()
{
    const bool teaches = document_.project().settingsWithClasses().isTaught();
    if (document_.project().isSelecting() || teaches == viewBefore_.has_value()) {
        return; // Selecting has a view of its own too.
    }
    if (const auto* left = document_.project().lastUsed<Teaching>();
        !teaches && left != nullptr && !left->base.model->isEmpty()) {
        Q_EMIT modelLeft();
    }
    const View view = viewBefore_.value_or(View::Overlay);
    viewBefore_ = teaches ? std::optional(view_->options.view) : std::nullopt;
    view_.update([&](ViewState::Values& values) { values.options.view = view; });
}

void Teacher::follow()
{
    const Project& project = document_.project();
    const auto* teaching = project.settings.find<Teaching>();
    const auto strokes = teaching != nullptr && document_.isInputCurrent()
                             ? std::optional(keyOfStrokes(project, *document_.input()->asPhoto()))
                             : std::nullopt;
    const bool lags = strokes && strokes != teaching->learntFrom;
    const auto toLearn = lags ? strokes : std::nullopt;
    const auto toReview =
        strokes && !lags ? std::optional(Reviewed{*strokes, fileOf(project.subject), photoCount(project)})
                         : std::nullopt;
    if (std::exchange(reviewed_, toReview) != toReview) {
        forgetReview();
        if (toReview) {
            review();
        }
    }
    if (std::exchange(beingLearnt_, toLearn) != toLearn) {
        learning_.cancel();
        obstacle_.clear();
        if (toLearn) {
            learnStrokes(*toLearn);
        }
    }
    Q_EMIT changed();
}

void Teacher::learnStrokes(Key strokes)
{
    learning_.add([=, this, store = store_, project = document_.project(),
                   input = document_.runs().comparison().input](const Job& job) mutable {
        const TaughtModel model = learn(store->lessonsOf(project, *input->asPhoto(), job.cancel),
                                        project.settings.find<TeachingOptions>()->light, job.cancel);
        takeModel(project, model, strokes);
        // With its picture, so that there is no moment without one in which the next stroke would be refused.
        const auto run = std::make_shared<const Run>(input->segment(project.settings, {job.cancel}, {}));
        job.post([=, this] {
            document_.amend(
                {.edit = [&](Project& now) { takeModel(now, model, strokes); }, .input = input, .run = run});
        });
    });
}

void Teacher::forgetReview()
{
    accuracy_.reset();
    nextPhoto_.reset();
    reviewing_.cancel(); // Last, since it tells the panel.
}

void Teacher::review()
{
    reviewing_.add([this, store = store_, project = document_.project(),
                    input = document_.runs().comparison().input](const Job& job) {
        std::this_thread::sleep_for(std::chrono::milliseconds(30)); // The picture gets the cores first.
        throwIfCancelled(job.cancel);
        const HeldOutAccuracy accuracy =
            heldOutAccuracy(store->lessonsOf(project, *input->asPhoto(), job.cancel),
                            project.settings.find<TeachingOptions>()->light, job.cancel);
        job.post([=, this] {
            accuracy_ = accuracy;
            Q_EMIT changed();
        });
        job.post([this, next = store->mostDoubtfulPhoto(project, *input->asPhoto(), job.cancel)] {
            nextPhoto_ = next;
            Q_EMIT changed();
        });
    });
}

} // namespace swarmseg
