#include "ui/document/counter.h"

namespace swarmseg {

Counter::Counter(Document& document) : document_(document)
{
    connect(&document_, &Document::changed, this, &Counter::follow);
    connect(&document_.runs(), &RunList::changed, this, &Counter::follow);
    connect(&counting_, &Jobs::failed, &document_, &Document::failed);
    connect(&counting_, &Jobs::failed, this, [this] { show(nullptr); });
    connect(&counting_, &Jobs::busyChanged, this, &Counter::changed);
}

bool Counter::isBehind() const
{
    return count() == nullptr || task_ != count()->task;
}

void Counter::cancel()
{
    document_.change(tr("stop counting"), [](Project& project) { project.counting.isOn = false; });
}

void Counter::follow()
{
    const Comparison& comparison = document_.runs().comparison();
    if (hasCount_ && count() == nullptr) { // It was of another picture, or is no longer wanted.
        show(nullptr);
    }
    const Contender* selected = document_.runs().selected();
    const bool isReady = comparison.countPlan && document_.isInputCurrent() &&
                         (comparison.countsWhatStandsOut() || (selected != nullptr && selected->run));
    const auto task = isReady ? std::optional(CountTask::of(comparison)) : std::nullopt;

    if (std::exchange(task_, task) == task) {
        return;
    }
    counting_.cancel();
    if (task) {
        counting_.add([this, task = *task, earlier = comparison.lastCount](const Job& job) {
            job.post([this, count = countObjects(task, earlier, job.cancel)] { show(count); });
        });
    }
    Q_EMIT changed();
}

void Counter::show(const std::shared_ptr<const Count>& count)
{
    // The numbers may have moved on, but the mark stays with its object.
    const Count* before = this->count();
    if (marked_ != 0 && before != nullptr && count && count->task.photo == before->task.photo) {
        const PixelRun run =
            before->objects->all->shapes[before->objects->shapeOfNumber[marked_ - 1]].front();
        marked_ = count->objects->numberAt(run.begin, run.y);
    } else {
        marked_ = 0;
    }
    hasCount_ = count != nullptr;
    document_.runs().showCount(count, marked_);
    Q_EMIT changed();
}

void Counter::mark(std::uint32_t number)
{
    if (std::exchange(marked_, number) != number) {
        document_.runs().showCount(document_.runs().comparison().lastCount, marked_);
        Q_EMIT changed();
    }
}

std::optional<std::uint32_t> Counter::shapeAt(Corner pixel) const
{
    return count() != nullptr && document_.isInputCurrent()
               ? count()->objects->all->index.at(pixel.x, pixel.y)
               : std::nullopt;
}

void Counter::toggleAt(Corner pixel)
{
    const auto shape = shapeAt(pixel);
    if (!shape) {
        return;
    }
    const auto deletesIt = [&](const CountMark& mark) {
        return mark.kind == CountMark::Kind::Delete && shapeAt(mark.path.front()) == shape;
    };
    const bool isDeleted = std::ranges::any_of(document_.project().countMarks(), deletesIt);
    document_.change(isDeleted ? tr("bring back the object") : tr("delete the object"),
                     [&](Project& project) {
                         project.editCountMarks([&](std::vector<CountMark>& marks) {
                             if (std::erase_if(marks, deletesIt) == 0) {
                                 marks.push_back({CountMark::Kind::Delete, {pixel}});
                             }
                         });
                     });
}

void Counter::addStroke(const std::vector<Corner>& path)
{
    if (count() == nullptr || !document_.isInputCurrent()) {
        return;
    }
    const auto first = shapeAt(path.front());
    const auto last = shapeAt(path.back());
    const bool joins = first && last && first != last;
    document_.change(joins ? tr("join the objects") : tr("split the object"), [&](Project& project) {
        project.editCountMarks([&](std::vector<CountMark>& marks) {
            marks.push_back({joins ? CountMark::Kind::Join : CountMark::Kind::Split, path});
        });
    });
}

} // namespace swarmseg
