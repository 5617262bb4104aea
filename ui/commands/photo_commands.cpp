#include "ui/commands/photo_commands.h"

#include "core/workflows/project/project_photos.h"
#include "ui/widgets/actions.h"

#include <QMenu>

namespace swarmseg {

PhotoCommands::PhotoCommands(const Document& document, PhotoNavigator& navigator, QObject* parent)
    : QObject(parent)
{
    QAction* next = makeAction(this, "next-photo", Icon::No, tr("&Next Photo"), tr("PgDown"),
                               [&navigator] { navigator.turnTo(navigator.wanted() + 1); });
    QAction* previous = makeAction(this, "previous-photo", Icon::No, tr("Previous Pho&to"), tr("PgUp"),
                                   [&navigator] { navigator.turnTo(navigator.wanted() - 1); });
    QAction* remove = makeAction(this, "remove-photo", Icon::No, tr("Remove Photo from Pro&ject"), {},
                                 [&navigator] { navigator.remove(navigator.wanted()); });
    const auto refresh = [=, &document, &navigator] {
        const std::size_t count = photoCount(document.project());
        next->setEnabled(navigator.wanted() + 1 < count);
        previous->setEnabled(navigator.wanted() > 0);
        remove->setEnabled(count > 1);
    };
    connect(&document, &Document::changed, this, refresh);
    connect(&navigator, &PhotoNavigator::wantedChanged, this, refresh);
    refresh();
}

void PhotoCommands::addTo(QMenu& menu)
{
    menu.addActions(findChildren<QAction*>());
}

} // namespace swarmseg
