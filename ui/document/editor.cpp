#include "ui/document/editor.h"

#include "core/engine/methods/pins.h"
#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/teaching/project_lessons.h"

#include <QMetaObject>

#include <algorithm>

namespace swarmseg {

bool Editor::hasResult() const
{
    const Contender* contender = document_.runs().selected();
    return contender != nullptr && contender->run && document_.isInputCurrent() &&
           document_.input()->isPhoto();
}

bool Editor::canPaint() const
{
    const Contender* contender = document_.runs().selected();
    return hasResult() || (contender != nullptr && contender->settings.isTaught() &&
                           document_.isInputCurrent() && !contender->legend.classes.empty() &&
                           std::ranges::all_of(contender->legend.classes, [this](const ShownClass& shown) {
                               return document_.project().classes.lasting.contains(shown.id);
                           }));
}

std::vector<ClassId> Editor::selected() const
{
    // Objects stay the same from mark to mark.
    const bool isKnown = canPaint() || (isSelecting() && document_.runs().comparison().isOfObjects() &&
                                        document_.runs().selected()->legend.backdrop > 0);
    return isKnown ? document_.runs().selected()->legend.selected : std::vector<ClassId>();
}

const ShownClass* Editor::onlySelected() const
{
    const std::vector<ClassId> ids = selected();
    return ids.size() == 1 ? document_.runs().selected()->legend.find(ids.front()) : nullptr;
}

void Editor::select(const std::vector<ClassId>& ids)
{
    if (isSelecting()) {
        objects_.select(ids);
        return;
    }
    if (const Contender* contender = document_.runs().selected();
        contender != nullptr && contender->run && document_.isInputCurrent()) {
        document_.change(tr("select"), [&](Project& project) {
            project.selection = Selection::of(ids, contender->legend, contender->run->partition);
        });
    }
}

void Editor::editClasses(const QString& what, const std::function<void(ClassEditor&)>& change)
{
    if (hasResult() && !selected().empty() && !isSelecting()) {
        document_.change(what, [&](Project& project) {
            editClassesOf(project, document_.runs().selected()->legend, change);
        });
    }
}

void Editor::restyle(const QString& what, const std::function<void(ClassStyle&)>& change)
{
    if (isSelecting()) {
        objects_.restyle(what, change);
    } else {
        editClasses(
            what, [&](ClassEditor& classes) { classes.restyle(change, classesInUse(document_.project())); });
    }
}

void Editor::merge()
{
    isSelecting() ? objects_.merge() : editClasses(tr("merge the classes"), &ClassEditor::merge);
}

void Editor::editClassesOf(Project& project, const Legend& legend,
                           const std::function<void(ClassEditor&)>& change) const
{
    const Contender& edited = *document_.runs().selected();
    std::vector<const Partition*> kept;
    for (const Contender& other : document_.runs().comparison().contenders) {
        if (other.kept && other.run && &other != &edited) {
            kept.push_back(&other.run->partition);
        }
    }
    ClassEditor editor(project.classes, project.selection, edited.run->partition, legend, kept);
    change(editor);
    for (const auto& [gone, successor] : editor.successors()) {
        renumberMarks(project, gone, successor != 0 ? std::optional(successor) : std::nullopt);
    }
}

ClassId Editor::classAt(QPoint pixel) const
{
    const Contender* contender = document_.runs().selected();
    return hasResult()
               ? contender->legend.labelsWithLeftOut(contender->run->partition).at(pixel.x(), pixel.y())
               : 0;
}

void Editor::addClass(const std::string& name)
{
    if (hasResult() && !isSelecting()) {
        Legend legend = document_.runs().selected()->legend;
        legend.selected.clear();
        document_.change(tr("add a class"), [&](Project& project) {
            editClassesOf(project, legend, [&](ClassEditor& classes) { classes.addEmpty(name); });
        });
    }
}

void Editor::keepClasses(Project& project, std::vector<ClassId> ids) const
{
    std::erase_if(ids, [&](ClassId id) { return id == 0 || project.classes.lasting.contains(id); });
    if (!ids.empty()) {
        Legend legend = document_.runs().selected()->legend;
        const bool wasSelected = std::exchange(legend.selected, ids) == ids;
        const Selection before = project.selection;
        editClassesOf(project, legend, &ClassEditor::keep);
        project.selection = wasSelected ? project.selection : before;
    }
}

void Editor::count(const std::set<ClassId>& classes)
{
    if (classes.empty() || hasResult()) {
        document_.change(tr("choose what to count"), [&](Project& project) {
            keepClasses(project, {std::from_range, classes});
            if (std::exchange(project.counting.plan.classes, classes) != classes) {
                project.counting.plan.limits.clear(); // They were for other things.
            }
            project.counting.isOn = true;
        });
    }
}

void Editor::addStroke(const Stroke& stroke)
{
    const QString withClass = stroke.id == 0 ? tr("erase") : tr("paint");
    document_.change(stroke.id ? withClass : tr("restore"), [&](Project& project) {
        keepClasses(project, {stroke.id.value_or(0)});
        project.corrections[project.photo()->page].add(stroke);
        dropSpentStrokes(project.corrections);
    });
}

void Editor::removeStrokes()
{
    document_.change(tr("remove the corrections"),
                     [](Project& project) { project.corrections.erase(project.photo()->page); });
}

void Editor::teachFromClasses()
{
    document_.changeAfter(tr("teach from the classes"), [searches = document_.snapshot().searches](
                                                            Project project, const Input& open,
                                                            const std::stop_token& cancel) {
        project.setTeaching(project.settings.find<Teaching>() == nullptr);
        const auto input = openInput(project.subject, &open, cancel);
        const Run run = input->segment(project.settings, {cancel}, {searchAmong(searches, project.settings)});
        return Document::PreparedEdit{[run](Project& edited) { startTeachingFrom(edited, run.partition); },
                                      nullptr};
    });
}

void Editor::pin(QPoint pixel)
{
    const Photo& photo = document_.input()->asPhoto()->photo();
    const Color color = photo.colors().row(pixel.y())[pixel.x()];
    document_.change(tr("pin a colour"), [&](Project& project) {
        requirePinnable({&color, 1}, photo);
        project.settings.pin(color);
    });
}

void Editor::setScale(const std::function<ScaleChoice()>& choose)
{
    if (const PhotoInput* photo = document_.input()->asPhoto()) {
        const auto pixelsPerUnit = [&](const Project& project) {
            return scaleOf(project.scale, photo->photo().facts()).scale.value_or(Scale{1, {}}).pixelsPerUnit;
        };
        document_.change(tr("set the scale"), [&](Project& project) {
            const double before = pixelsPerUnit(project);
            project.scale = madeOn(choose(), photo->photo().facts());
            rescaleLimits(project.counting.plan, before / pixelsPerUnit(project));
        });
    }
}

void Editor::keepRun(std::size_t index, bool kept)
{
    const Contender contender = document_.runs().comparison().contenders[index];
    if (!contender.run) {
        return;
    }
    document_.change(kept ? tr("keep the run") : tr("let go of the run"), [&](Project& project) {
        std::erase(project.keptRuns, contender.settings);
        if (kept) {
            project.keptRuns.push_back(contender.settings);
        }
    });
}

void Editor::removeRun(std::size_t index)
{
    RunList& runs = document_.runs();
    const int id = runs.place(index).id;
    const Settings gone = runs.comparison().contenders[index].settings;
    document_.change(tr("remove the run"), [&](Project& project) {
        std::erase(project.keptRuns, gone);
        if (const auto live = project.liveRuns(); live.size() > 1 && std::ranges::contains(live, gone)) {
            project.lineup.dropped.push_back(gone.title());
        }
    });
    // The run of the current settings is only hidden, and comes back when they change.
    if (const auto stillThere = runs.indexOf(id)) {
        runs.remove(*stillThere);
    }
}

void Editor::addArea(Area area)
{
    editAreas(tr("add an area"), [area = std::move(area)](std::vector<Area>& areas) {
        Area named = area;
        for (int number = 1; named.name.empty() || std::ranges::contains(areas, named.name, &Area::name);
             ++number) {
            named.name = tr("Area %1").arg(number).toStdString();
        }
        areas.push_back(named);
    });
}

void Editor::editAreas(const QString& what, const std::function<void(std::vector<Area>&)>& change)
{
    editSubject(what, [change](Project& project) {
        std::vector<Area> areas = project.photo()->areas;
        change(areas);
        project.setAreas(areas);
    });
}

void Editor::clusterWithinObjects()
{
    const FoundObjects* found = objects_.found();
    if (found == nullptr) {
        return;
    }
    std::vector<Area> added;
    for (const ClassId id : selected()) {
        added.push_back({found->shown.at(id), document_.runs().selected()->legend.find(id)->name()});
    }
    editSubject(tr("cluster within the object"), [added](Project& project) {
        std::vector<Area> areas = project.photo()->areas;
        std::erase_if(areas, [](const Area& area) {
            return std::holds_alternative<Mask>(area.shape) && !area.excluded;
        });
        for (const Area& object : added) {
            Area area = object;
            for (int number = 2; std::ranges::contains(areas, area.name, &Area::name); ++number) {
                area.name = object.name + " " + std::to_string(number);
            }
            areas.push_back(area);
        }
        project.setRegions(false);
        project.setAreas(areas);
    });
}

void Editor::editSubject(const QString& what, const Document::Edit& edit)
{
    document_.changeAfter(what, [edit](Project project, const Input& open, const std::stop_token& cancel) {
        edit(project);
        return Document::PreparedEdit{edit, openToShow(project.subject, &open, cancel)};
    });
}

void Editor::turnToPage(int page)
{
    document_.changeAfter(QObject::tr("turn the page"), [page](Project project, const Input& open,
                                                               const std::stop_token& cancel) {
        const Document::Edit edit = pageTurn({project, project.settings}, page, &open, cancel);
        edit(project);
        return Document::PreparedEdit{edit, openToShow(project.subject, &open, cancel)};
    });
}

void Editor::useRecipe(const QString& what, const std::function<GivenRecipe(const std::stop_token&)>& read)
{
    document_.changeAfter(what, [read](Project project, const Input& open, const std::stop_token& cancel) {
        const GivenRecipe given = read(cancel);
        project.takeBandsOf(given.recipe);
        const auto input = openInput(project.subject, &open, cancel);
        const auto edit = [=](Project& edited) {
            edited.takeBandsOf(given.recipe);
            edited.useRecipe(given.recipe, *input->asPhoto());
            edited.noteRecipeFiles(given.files);
        };
        return Document::PreparedEdit{edit, input, true};
    });
}

} // namespace swarmseg
