#include "ui/commands/picture_menu.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QMenu>

namespace swarmseg {

PictureMenu::PictureMenu(const Document& document, Editor& editor, std::vector<QList<QAction*>> classCommands,
                         QWidget* window)
    : QObject(window),
      document_(document),
      editor_(editor),
      classCommands_(std::move(classCommands)),
      window_(window)
{
}

void PictureMenu::popUp(std::optional<QPoint> pixel, QPoint onScreen, const QList<QAction*>& runCommands)
{
    const ClassId id = pixel ? editor_.classAt(*pixel) : 0;
    if (id == 0 && runCommands.isEmpty()) {
        return;
    }
    auto* menu = new QMenu(window_);
    menu->setObjectName("picture-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (id != 0) {
        // Within a selection of several, the click means them all, as in a file manager.
        if (!std::ranges::contains(editor_.selected(), id)) {
            editor_.select({id});
        }
        const ShownClass* only = editor_.onlySelected();
        const QString title =
            only != nullptr ? tr("%1  ·  %2")
                                  .arg(toQString(only->name()),
                                       only->style.leftOut
                                           ? tr("left out")
                                           : shownPercent(document_.runs().selected()->legend.share(*only)))
                            : tr("%1 classes").arg(editor_.selected().size());
        QAction* heading = menu->addAction(QString(title).replace('&', "&&"));
        heading->setFont(headingFont());
        heading->setEnabled(false);
        menu->addSeparator();
        for (const QList<QAction*>& group : classCommands_) {
            menu->addActions(group);
            menu->addSeparator();
        }
    }
    menu->addActions(runCommands);
    menu->popup(onScreen);
}

} // namespace swarmseg
