#include "ui/document/object_editor.h"

namespace swarmseg {

const FoundObjects* ObjectEditor::found() const
{
    const Contender* contender = document_.runs().selected();
    return contender != nullptr && contender->run && document_.isInputCurrent() ? contender->run->objects()
                                                                                : nullptr;
}

void ObjectEditor::change(const QString& what, const Document::Edit& edit, const QString& mergeKey)
{
    if (document_.project().isSelecting() && document_.isInputCurrent()) {
        document_.change(what, edit, mergeKey);
    }
}

void ObjectEditor::editEach(const QString& what, const std::function<void(MarkedObjects&, ClassId)>& edit,
                            const QString& mergeKey)
{
    change(
        what,
        [&](Project& project) {
            for (const ClassId id : project.activeObjects()) {
                project.editObjects([&](MarkedObjects& marked) { edit(marked, id); });
            }
        },
        mergeKey);
}

void ObjectEditor::addMark(const Mark::Shape& shape, bool keeps)
{
    const QString what = keeps ? tr("add to the object") : tr("remove from the object");
    change(std::holds_alternative<Inversion>(shape) ? tr("invert the object") : what,
           [&](Project& project) { project.addMark(shape, keeps); });
}

void ObjectEditor::select(const std::vector<ClassId>& ids)
{
    if (!ids.empty() && ids != document_.project().activeObjects()) {
        change(tr("choose the object"), [&](Project& project) { project.selection.objects = ids; });
    }
}

void ObjectEditor::add()
{
    change(tr("add an object"), [](Project& project) {
        project.editObjects([&](MarkedObjects& marked) { project.selection.objects = {marked.add()}; });
    });
}

void ObjectEditor::restyle(const QString& what, const std::function<void(ClassStyle&)>& change)
{
    editEach(what, [&](MarkedObjects& marked, ClassId id) {
        ClassStyle& style = marked.objects.at(id).style;
        change(style);
        style.name = style.name.empty() ? MarkedObjects::defaultName(id) : style.name;
    });
}

void ObjectEditor::refinish(const QString& what, const std::function<void(EdgeFinish&)>& change)
{
    editEach(what, [&](MarkedObjects& marked, ClassId id) { change(marked.objects.at(id).finish); }, what);
}

void ObjectEditor::remove()
{
    editEach(tr("delete the object"), &MarkedObjects::remove);
}

void ObjectEditor::merge()
{
    if (const FoundObjects* objects = found()) {
        editEach(tr("merge the objects"), [objects, first = document_.project().activeObjects().front()](
                                              MarkedObjects& marked, ClassId id) {
            if (id != first) {
                marked.merge(id, first, objects->marked.at(id));
            }
        });
    }
}

} // namespace swarmseg
