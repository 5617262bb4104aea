#include "ui/commands/photo_commands.h"

#include "core/workflows/project/project_photos.h"
#include "ui/widgets/actions.h"

#include <QEvent>
#include <QMenu>

namespace swarmseg {

PhotoCommands::PhotoCommands(const Document& document, PhotoNavigator& navigator, QWidget* page)
    : QObject(page),
      document_(document),
      navigator_(navigator),
      page_(page),
      next_(makeAction(this, "next-photo", Icon::No, tr("&Next Photo"), tr("PgDown"),
                       [&navigator] { navigator.turnTo(navigator.wanted() + 1); })),
      previous_(makeAction(this, "previous-photo", Icon::No, tr("Previous Pho&to"), tr("PgUp"),
                           [&navigator] { navigator.turnTo(navigator.wanted() - 1); })),
      remove_(makeAction(this, "remove-photo", Icon::No, tr("Remove Photo from Pro&ject"), {},
                         [&navigator] { navigator.remove(navigator.wanted()); }))
{
    connect(&document, &Document::changed, this, &PhotoCommands::refresh);
    connect(&navigator, &PhotoNavigator::wantedChanged, this, &PhotoCommands::refresh);
    page->installEventFilter(this);
    refresh();
}

void PhotoCommands::addTo(QMenu& menu)
{
    menu.addActions({next_, previous_, remove_});
}

bool PhotoCommands::eventFilter(QObject* /*page*/, QEvent* event)
{
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        refresh();
    }
    return false;
}

void PhotoCommands::refresh()
{
    const std::size_t count = page_->isHidden() ? 0 : photoCount(document_.project());
    next_->setEnabled(navigator_.wanted() + 1 < count);
    previous_->setEnabled(navigator_.wanted() > 0 && count > 1);
    remove_->setEnabled(count > 1);
}

} // namespace swarmseg
