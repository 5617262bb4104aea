#include "core/workflows/counting/count.h"

#include "core/engine/base/text.h"
#include "core/engine/counting/find_objects.h"
#include "core/engine/counting/marked_shapes.h"
#include "core/workflows/comparison/comparison.h"
#include "core/workflows/project/photo_input.h"

#include <QStringList>

namespace swarmseg {
namespace {

void takeClasses(CountTask& task, const Comparison& comparison)
{
    const Legend legend = comparison.legendWithoutSelection(comparison.selected);
    if (task.plan.classes.contains(CountPlan::selectedObjects)) {
        task.plan.classes = {std::from_range, legend.counted() | std::views::transform(&ShownClass::id)};
    }
    task.labels = legend.labelsWithLeftOut(comparison.contenders[comparison.selected].run->partition);
    task.name = nameOfCounted(task.plan.classes, legend);
    constexpr std::size_t maxColumns = 64; // Beyond that, such as with regions, only edited classes get one.
    for (const ShownClass& shown : legend.classes) {
        if (task.plan.classes == std::set{shown.id}) {
            task.color = shown.color;
        } else if ((legend.classes.size() <= maxColumns || shown.lasting) &&
                   task.classesWithin.size() < maxColumns) {
            task.classesWithin.emplace_back(shown.id, shown.name());
        }
    }
}

bool findsTheSame(const CountTask& first, const CountTask& second)
{
    const auto basisOf = [](const CountTask& task) {
        return std::tie(task.photo, task.labels, task.plan.classes, task.plan.rules);
    };
    return basisOf(first) == basisOf(second);
}

bool measuresTheSame(CountTask first, CountTask second)
{
    for (CountTask* task : {&first, &second}) {
        task->plan.limits.clear();
        std::erase_if(task->marks,
                      [](const CountMark& mark) { return mark.kind == CountMark::Kind::Delete; });
    }
    return first == second;
}

std::shared_ptr<const MeasuredObjects> measuredFor(const CountTask& task, const Shapes& shapes,
                                                   const std::stop_token& cancel)
{
    const Specimen specimen{task.photo,         task.scale,
                            task.pixelAspect,   task.input->asPhoto()->namedAreas(),
                            task.classesWithin, task.labels.value_or(ClassMap())};
    return std::make_shared<MeasuredObjects>(withMarks(shapes, task.marks), specimen, cancel);
}

const ShownClass* classCalled(const QString& name, const Legend& legend)
{
    const auto isCalled = [&](Qt::CaseSensitivity sensitivity) {
        return [&, sensitivity](const ShownClass& shown) {
            return name.compare(QString::fromStdString(shown.name()), sensitivity) == 0;
        };
    };
    auto found = std::ranges::find_if(legend.classes, isCalled(Qt::CaseSensitive));
    found = found != legend.classes.end()
                ? found
                : std::ranges::find_if(legend.classes, isCalled(Qt::CaseInsensitive));
    return found != legend.classes.end() ? &*found : legend.find(name.toUShort());
}

} // namespace

CountTask CountTask::of(const Comparison& comparison)
{
    const auto photo = comparison.picture();
    CountTask task{comparison.input,
                   photo,
                   comparison.countPlan.value_or(CountPlan()),
                   comparison.countMarks,
                   comparison.scale,
                   comparison.pixelAspect()};
    if (!comparison.countsWhatStandsOut()) {
        takeClasses(task, comparison);
    }
    return task;
}

void Count::requireColumnsOfLimits() const
{
    if (const std::vector<std::string> idle = objects->idleLimits(); !idle.empty()) {
        throw InvalidSetting("A limit is on " + inQuotes(idle.front()) +
                             ", but the objects have no such column. They have " +
                             listed(objects->all->columns, &ObjectColumn::name) + ".");
    }
}

std::shared_ptr<const Count> countObjects(const CountTask& task, const std::shared_ptr<const Count>& earlier,
                                          const std::stop_token& cancel)
{
    if (earlier && earlier->task == task) {
        return earlier;
    }
    Count count{task, earlier && findsTheSame(task, earlier->task) ? earlier->found : nullptr, nullptr};
    if (!count.found) {
        count.found = std::make_shared<SeparateObjects>(
            task.labels ? findObjects(*task.photo, *task.labels, task.plan.classes, task.plan.rules, cancel)
                        : findObjects(*task.photo, task.plan.rules, cancel));
    }
    const bool isMeasured = earlier && measuresTheSame(task, earlier->task);
    count.objects = std::make_shared<CountedObjects>(
        isMeasured ? earlier->objects->all : measuredFor(task, count.found->shapes, cancel), task.plan,
        task.marks);
    return std::make_shared<Count>(std::move(count));
}

std::set<ClassId> classesNamed(const std::vector<std::string>& names, const Legend& legend)
{
    std::set<ClassId> ids;
    for (const std::string& given : names) {
        const QString whole = QString::fromStdString(given);
        for (const QString& name :
             classCalled(whole, legend) != nullptr ? QStringList(whole) : whole.split(',')) {
            const ShownClass* shown = classCalled(name.trimmed(), legend);
            if (shown == nullptr) {
                constexpr std::size_t maxNames = 20;
                const std::span some =
                    std::span(legend.classes).first(std::min(legend.classes.size(), maxNames));
                throw InvalidSetting("There is no class " + inQuotes(name.toStdString()) +
                                     ". Give the name or the number of one, such as " +
                                     join(some, ", ",
                                          [](const ShownClass& each) {
                                              return each.style.name.empty() ? std::to_string(each.id)
                                                                             : each.style.name;
                                          }) +
                                     ".");
            }
            ids.insert(shown->id);
        }
    }
    return ids;
}

std::string nameOfCounted(const std::set<ClassId>& classes, const Legend& legend)
{
    const auto nameOf = [&](ClassId id) {
        return legend.find(id) != nullptr ? legend.find(id)->name() : ShownClass{id}.name();
    };
    return classes.empty() ? "Objects" : join(classes, " + ", nameOf);
}

} // namespace swarmseg
