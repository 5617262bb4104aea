#include "ui/commands/object_commands.h"

#include "ui/widgets/actions.h"

#include <QMenu>

namespace swarmseg {

ObjectCommands::ObjectCommands(const Document& document, Editor& editor, QWidget* window)
    : QObject(window),
      document_(document),
      editor_(editor),
      add_(makeAction(this, "add-object", Icon::No, tr("New &Object"), tr("N"),
                      [&editor] { editor.objects().add(); })),
      invert_(makeAction(this, "invert", Icon::Yes, tr("&Invert"), tr("Ctrl+Shift+I"),
                         [&editor] { editor.objects().addMark(Inversion(), true); })),
      cluster_(makeAction(this, "cluster-within", Icon::No, tr("Cluster &Within"), {},
                          [&editor] { editor.clusterWithinObjects(); })),
      remove_(makeAction(this, "delete-object", Icon::No, tr("De&lete Object"), tr("Del"),
                         [&editor] { editor.objects().remove(); }))
{
    explained(add_, tr("Begin another object on this photo"))->setIcon(themedIcon("add-class"));
    explained(invert_, tr("Swap the object and its backdrop"));
    explained(cluster_, tr("Make the object an area that counts, and cluster the pixels within it"));
    explained(remove_, tr("Delete the object and its marks"))->setIcon(themedIcon("close"));
    connect(&document_, &Document::changed, this, &ObjectCommands::refresh);
    connect(&document_.runs(), &RunList::changed, this, &ObjectCommands::refresh);
    refresh();
}

QAction* ObjectCommands::action(const QString& name) const
{
    return findChild<QAction*>(name);
}

void ObjectCommands::addTo(QMenu& menu) const
{
    menu.addActions({add_, invert_, cluster_, remove_});
    menu.addSeparator();
}

void ObjectCommands::refresh()
{
    const Project& project = document_.project();
    for (QAction* action : {add_, invert_, cluster_, remove_}) {
        action->setVisible(project.isSelecting());
    }
    const std::vector<ClassId> ids = project.isSelecting() ? editor_.selected() : std::vector<ClassId>();
    cluster_->setEnabled(std::ranges::any_of(
        ids, [&](ClassId id) { return document_.runs().selected()->legend.find(id)->size > 0; }));
    invert_->setEnabled(project.activeObjects().size() == 1);
    remove_->setEnabled(project.openObjects() != MarkedObjects());
}

} // namespace swarmseg
