#include "ui/document/object_preview.h"

namespace swarmseg {

ObjectPreview::ObjectPreview(Document& document, ViewState& view) : document_(document), view_(view)
{
    connect(&document_, &Document::opened, this, &ObjectPreview::followTask);
    connect(&document_, &Document::changed, this, &ObjectPreview::followTask);
    connect(&document_.runs(), &RunList::changed, this, [this] {
        const Contender* selected = document_.runs().selected();
        const auto run = selected != nullptr ? selected->run : nullptr;
        if (std::exchange(run_, run).lock() != run || !run) {
            tryMark(std::nullopt); // The next move of the mouse asks again.
        }
        soften();
    });
    connect(&view_, &ViewState::changed, this, &ObjectPreview::soften);
    connect(&trying_, &Jobs::busyChanged, this, &ObjectPreview::startTrial);
    connect(&softening_, &Jobs::failed, &document_, &Document::failed);
}

void ObjectPreview::followTask()
{
    if (document_.project().isSelecting() != viewOfClusters_.has_value()) {
        const View view = viewOfClusters_.value_or(View::Overlay);
        viewOfClusters_ = viewOfClusters_ ? std::nullopt : std::optional(view_->options.view);
        view_.update([&](ViewState::Values& values) { values.options.view = view; });
    }
}

void ObjectPreview::tryMark(const std::optional<Mark>& mark)
{
    if (std::exchange(wanted_, mark) && !mark) {
        tried_.reset();
        trying_.cancel();
        document_.runs().showHint({});
    }
    startTrial();
}

void ObjectPreview::showStroke(const Scene::Hint& stroke)
{
    document_.runs().showHint(stroke);
}

/// One at a time, and each to its end: while the mouse moves, cancelling would mean never showing one.
void ObjectPreview::startTrial()
{
    const auto run = run_.lock();
    if (!wanted_ || wanted_ == tried_ || trying_.busy() || !run || run->objects() == nullptr) {
        return;
    }
    tried_ = wanted_;
    trying_.add([this, run, mark = *wanted_](const Job& job) {
        job.post([this, hint = Scene::Hint{run->objects()->changeBy(mark), mark.keeps}] {
            document_.runs().showHint(hint);
        });
    });
}

void ObjectPreview::soften()
{
    RunList& runs = document_.runs();
    const auto run = run_.lock();
    const bool isWanted = runs.comparison().isOfObjects() && view_->options.view == View::OneClass;
    if (isWanted && (!run || run->objects() == nullptr)) {
        return;
    }
    const auto wanted = isWanted ? std::pair(run->objects()->method, runs.selected()->legend.selected)
                                 : decltype(softened_)();
    const auto before = std::exchange(softened_, wanted);
    const bool samePicture =
        isWanted && std::exchange(softenedPicture_, run->objects()->photo).lock() == run->objects()->photo;
    if (before == wanted && (samePicture || !isWanted)) {
        return;
    }
    softening_.cancel();
    // While a slider moves, the edge before is closer to the truth than a hard one.
    if (!samePicture || before.first.marks != wanted.first.marks || before.second != wanted.second) {
        runs.showMatte(nullptr);
    }
    if (!wanted.second.empty()) {
        softening_.add([this, run, ids = wanted.second](const Job& job) {
            job.post([this, matte = run->objects()->matteOf(ids, job.cancel)] {
                document_.runs().showMatte(matte);
            });
        });
    }
}

} // namespace swarmseg
